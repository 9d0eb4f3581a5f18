{# Ends a build that ran the loader with the number of lines it rejected, if there were any. #}
{% macro report_rejected_lines(results) %}
    {% set loads = results | selectattr('node.name', '==', 'landed_batches') if execute else [] %}
    {% if loads | selectattr('status', '==', 'success') | list %}
        {% set rejected = run_query(
            "select coalesce(sum(rejected_count), 0) from sessionmart_archive.batches"
            ~ " where landed_at >= timestamp '" ~ run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f') ~ "'"
        ).rows[0][0] %}
        {% if rejected %}
            {% set noun = ' line' if rejected == 1 else ' lines' %}
            {% do log(rejected ~ noun ~ ' rejected: see rejected_lines.', info=true) %}
        {% endif %}
    {% endif %}
{% endmacro %}
