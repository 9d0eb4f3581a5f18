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
        {% set values = {'since': plan.since} %}
        {% for name, query in step.parameters.items() %}
            {% do values.update({name: run_query(sessionmart.filled(query, values)).rows[0][0]}) %}
        {% endfor %}
        {{ sessionmart.filled(step.statements | join(';\n'), values) }};
    {% endif %}
{% endmacro %}


{# Fills an empty table a part at a time, which bounds the memory of a large build. #}
{% macro fill_table(sql, step, through) %}
    {% set refresh = config.get('meta').get('refresh') %}
    {% set size = sessionmart.lines_per_part() %}
    {% set last_part = through // size %}
    {% if refresh == 'new_lines' %}
        {{ sessionmart.append_in_parts(step, 0, through) }}
    {% elif refresh == 'changed_sessions' and last_part %}
        {# Sessions that landed together stay together, so that a part reads one stretch of each table. #}
        {% set lines = this.replace_path(schema='sessionmart_internal', identifier='int_agent_lines') %}
        create or replace temp table session_parts as
        select
            session_id,
            least(sum(count(*)) over (order by min(entry_id), session_id) // {{ size }}, {{ last_part }}) as part
        from (select entry_id, unnest([session_id, linked_session_id]) as session_id from {{ lines }})
        where session_id is not null
        group by session_id;
        {% for part in range(last_part + 1) %}
            {% set sessions = 'select session_id from temp.session_parts where part = ' ~ part %}
            {{ sessionmart.filled(step.statements[-1], {refresh: sessions, 'changed_lines': 'true'}) }};
        {% endfor %}
    {% else %}
        insert into {{ this }} {{ sql }}
        ;
    {% endif %}
{% endmacro %}


{% macro lines_per_part() %}
    {{ return(var('sessionmart_lines_per_part', 600000)) }}
{% endmacro %}


{% macro append_in_parts(step, since, through) %}
    {% set size = sessionmart.lines_per_part() %}
    {% for after in range(since, through, size) %}
        {{ sessionmart.filled(step.statements[-1], {'since': after, 'through': [after + size, through] | min}) }};
    {% endfor %}
{% endmacro %}
