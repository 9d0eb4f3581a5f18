{# The line types that the transcript models declare in `meta.line_types`, as a SQL list. #}
{% macro line_types_with_tables() %}
    {% set line_types = [] %}
    {% if execute %}
        {% for node in graph.nodes.values() if node.fqn[:2] == ['sessionmart', 'transcript'] %}
            {% do line_types.extend(node.config.meta.get('line_types', [])) %}
        {% endfor %}
    {% endif %}
    {{ return(line_types | unique | sort) }}
{% endmacro %}
