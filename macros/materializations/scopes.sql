{#
    These mark where a model or a test may be limited to what new lines can have changed. Each compiles to `true`, so
    the compiled SQL covers everything; a refresh puts the condition in the comment in its place.
#}
{% macro in_new_lines(column='entry_id') -%}
    true /* in a refresh: {{ column }} > <<since>> */
{%- endmacro %}


{% macro in_linked_sessions(column='root_session_id') -%}
    {%- do ref('int_linked_sessions') if model.resource_type == 'model' -%}
    true /* in a refresh: {{ column }} in (<<linked_sessions>>) */
{%- endmacro %}


{% macro in_changed_sessions(column='root_session_id') -%}
    {%- do ref('int_changed_sessions') if model.resource_type == 'model' -%}
    true /* in a refresh: {{ column }} in (<<changed_sessions>>) */
{%- endmacro %}


{% macro narrowed(sql) %}
    {{ return(modules.re.sub('true /\\* in a refresh: (.*?) \\*/', '\\1', sql)) }}
{% endmacro %}


{# SQL with each <<name>> of `values` filled in. One pass, since a value can hold any text. #}
{% macro filled(sql, values) %}
    {% set parts = modules.re.split('<<(' ~ values | join('|') ~ ')>>', sql) %}
    {% set result = [] %}
    {% for part in parts %}
        {% do result.append(values[part] if loop.index0 is odd else part) %}
    {% endfor %}
    {{ return(result | join) }}
{% endmacro %}


{#
    The query for the text of <<linked_sessions>> or <<changed_sessions>>. Literals reach every scan as a filter, but
    many of them take long to plan.
#}
{% macro sessions_query(scope) -%}
    set variable sessionmart_since = <<since>>;
    set variable {{ scope }} = (select list(session_id) from {{ ref('int_' ~ scope) }});
    select case
        when len(getvariable('{{ scope }}')) > 50 then 'select unnest(getvariable(''{{ scope }}''))'
        else coalesce(
            array_to_string(['''' || replace(id, '''', '''''') || '''' for id in getvariable('{{ scope }}')], ', '),
            'null'
        )
    end
{%- endmacro %}


{# The marker that limits a test to the rows of its model that a refresh can write. #}
{% macro tested_scope(session_column) %}
    {% set meta = graph.nodes[model.attached_node].config.meta if execute else {} %}
    {% if session_column or meta.get('refresh') in ('linked_sessions', 'changed_sessions') %}
        {{ return(sessionmart.in_changed_sessions(session_column or meta.session_column)) }}
    {% endif %}
    {{ return(sessionmart.in_new_lines() if meta.get('refresh') == 'new_lines' else 'true') }}
{% endmacro %}
