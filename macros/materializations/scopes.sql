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


{#
    For an input that is joined by its column entry_id. Without it, an old session's new line would have the input read
    from that session's first line to the end of the archive.
#}
{% macro near_changed_lines() -%}
    {%- do ref('int_credited_lines') -%}
    true /* in a refresh: (<<changed_lines>>) */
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


{% macro answer(query, values) %}
    {{ return(run_query(sessionmart.filled(query, values)).rows[0][0]) }}
{% endmacro %}


{# An internal model that the one being built depends on only through others, and so cannot `ref`. #}
{% macro internal(name) %}
    {{ return(this.replace_path(schema='sessionmart_internal', identifier=name)) }}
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


{# The query for the text of <<changed_lines>>: a few ranges of entry_id that hold the changed sessions' lines. #}
{% macro lines_query(least_gap=500, most_ranges=20) -%}
    {%- set credited = sessionmart.internal('int_credited_lines') -%}
    with lines as (
        select entry_id, entry_id - lag(entry_id) over (order by entry_id) as gap
        from (select distinct entry_id from {{ credited }} where root_session_id in (<<changed_sessions>>))
    ),
    cuts as (
        select entry_id, gap > {{ least_gap }} and row_number() over (order by gap desc) < {{ most_ranges }} as is_cut
        from lines
    ),
    ranges as (
        select 'entry_id between ' || min(entry_id) || ' and ' || max(entry_id) as condition
        from (select entry_id, count(case when is_cut then 1 end) over (order by entry_id) as range_no from cuts)
        group by range_no
    )
    select coalesce(string_agg(condition, ' or '), 'false') from ranges
{%- endmacro %}


{# The marker that limits a test to the rows of its model that a refresh can write. #}
{% macro tested_scope(session_column) %}
    {% set meta = graph.nodes[model.attached_node].config.meta if execute else {} %}
    {% if session_column or meta.get('refresh') in ('linked_sessions', 'changed_sessions') %}
        {{ return(sessionmart.in_changed_sessions(session_column or meta.session_column)) }}
    {% endif %}
    {{ return(sessionmart.in_new_lines() if meta.get('refresh') == 'new_lines' else 'true') }}
{% endmacro %}
