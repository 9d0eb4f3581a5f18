{# The statements that bring the table from line <<since>> to line <<through>>, and the queries for their sessions. #}
{% macro refresh_step(sql) %}
    {% set meta = config.get('meta') %}
    {% set refresh = meta.get('refresh') %}
    {% set insert = 'insert into ' ~ this ~ ' select * from (\n' %}
    {% set parameters = {} %}

    {% if refresh == 'new_lines' %}
        {% set statements = [
            insert ~ sessionmart.narrowed(sql) ~ '\n) where entry_id > <<since>> and entry_id <= <<through>>'
        ] %}
    {% elif refresh in ('linked_sessions', 'changed_sessions') %}
        {% set in_scope = meta.get('session_column') ~ ' in (<<' ~ refresh ~ '>>)' %}
        {% set statements = [
            'delete from ' ~ this ~ ' where ' ~ in_scope, insert ~ sessionmart.narrowed(sql) ~ '\n) where ' ~ in_scope
        ] %}
        {% if '<<' ~ refresh ~ '>>' in sql %}
            {% do parameters.update({refresh: sessionmart.sessions_query(refresh)}) %}
        {% endif %}
        {% if '<<changed_lines>>' in sql %}
            {% do parameters.update({'changed_lines': sessionmart.lines_query()}) %}
        {% endif %}
    {% else %}
        {% set statements = ['delete from ' ~ this, insert ~ sql ~ '\n)'] %}
    {% endif %}
    {{ return({'model': model.unique_id, 'statements': statements, 'parameters': parameters}) }}
{% endmacro %}


{% macro refresh_table(sql, step, plan) %}
    {% if config.get('meta').get('refresh') == 'new_lines' %}
        {{ sessionmart.append_in_parts(step, plan.since, plan.through) }}
    {% elif plan.through - plan.since > sessionmart.lines_per_part() // 2 %}
        delete from {{ this }};
        {{ sessionmart.fill_table(sql, step, plan.through) }}
    {% else %}
        {{ sessionmart.refresh_statements(step, {'since': plan.since}) }};
    {% endif %}
{% endmacro %}


{# The step's statements, with `values` and the answers to its parameters filled in. #}
{% macro refresh_statements(step, values) %}
    {% for name, query in step.parameters.items() %}
        {% do values.update({name: sessionmart.answer(query, values)}) %}
    {% endfor %}
    {{ sessionmart.filled(step.statements | join(';\n'), values) }}
{% endmacro %}


{# Fills an empty table a part at a time, which bounds the memory of a large build. #}
{% macro fill_table(sql, step, through) %}
    {% set refresh = config.get('meta').get('refresh') %}
    {% if refresh == 'new_lines' %}
        {{ sessionmart.append_in_parts(step, 0, through) }}
    {% elif step.parameters and through > sessionmart.lines_per_part() %}
        {% for sessions in sessionmart.sessions_in_parts(through) %}
            {% set values = {refresh: sessions} %}
            {% if 'changed_lines' in step.parameters %}
                {% do values.update({'changed_lines': sessionmart.answer(step.parameters.changed_lines, values)}) %}
            {% endif %}
            {{ sessionmart.filled(step.statements[-1], values) }};
        {% endfor %}
    {% else %}
        insert into {{ this }} {{ sql }}
        ;
    {% endif %}
{% endmacro %}


{#
    A query for the sessions of each part. Linked sessions belong to the part that holds the last of their lines, so
    they stay together, and a part reads one stretch of each table.
#}
{% macro sessions_in_parts(through) %}
    {% set starts = range(0, through, sessionmart.lines_per_part()) | list %}
    {% call statement('parts') %}
        create or replace temp table session_parts (session_id varchar, since bigint);
        {% for since in starts | reverse %}
            set variable sessionmart_since = {{ since }};
            insert into temp.session_parts
            select session_id, {{ since }} from {{ sessionmart.internal('int_linked_sessions') }}
            anti join temp.session_parts using (session_id);
        {% endfor %}
    {% endcall %}
    {% set queries = [] %}
    {% for (since,) in run_query('select distinct since from temp.session_parts order by since') %}
        {% do queries.append('select session_id from temp.session_parts where since = ' ~ since) %}
    {% endfor %}
    {{ return(queries) }}
{% endmacro %}


{% macro lines_per_part() %}
    {% set most = var('sessionmart_lines_per_part', 600000) %}
    {{ return([most, config.get('meta').get('lines_per_part', most)] | min) }}
{% endmacro %}


{% macro append_in_parts(step, since, through) %}
    {% set size = sessionmart.lines_per_part() %}
    {% for after in range(since, through, size) %}
        {{ sessionmart.filled(step.statements[-1], {'since': after, 'through': [after + size, through] | min}) }};
    {% endfor %}
{% endmacro %}
