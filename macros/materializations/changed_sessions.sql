{#
    Marks where a model may be limited to some root sessions. It compiles to `true`, so the compiled model is
    the whole table; the materialization puts the sessions of the moment in its place.
#}
{% macro in_changed_sessions(column='root_session_id') -%}
    {%- do ref('int_sessions') -%}
    true /* changed_sessions({{ column }}) */
{%- endmacro %}


{#
    `meta.session_column` names the table's root session; `entry_id` there means the session credited with
    that line. Sessions are inserted a part at a time, which bounds the memory of a large first build.
#}
{% macro replace_changed_sessions(sql, since, lines_per_part=300000) %}
    {% set sessions = ref('int_sessions') %}
    {% set changed = 'from ' ~ sessions ~ ' where last_entry_id > ' ~ (since or 0) %}
    {% set session_column = config.get('meta').get('session_column', 'root_session_id') %}
    {% set marker = modules.re.compile('true /\\* changed_sessions\\(([\\w.]+)\\) \\*/') %}

    {% if since is not none %}
        delete from {{ this }}
        {% if session_column == 'entry_id' %}
            where entry_id in (
                select entry_id from {{ ref('int_credited_lines') }}
                where root_session_id in (select root_session_id {{ changed }})
            );
        {% else %}
            where {{ session_column }} in (select root_session_id {{ changed }});
        {% endif %}
    {% endif %}

    {% call statement('parts', fetch_result=true) %}
        select min(first_entry_id), max(first_entry_id)
        from (select first_entry_id, sum(line_count) over (order by first_entry_id) as lines {{ changed }})
        group by lines // {{ lines_per_part }}
        order by all
    {% endcall %}
    {% for first, last in load_result('parts').data %}
        {% set part = 'select root_session_id ' ~ changed ~ ' and first_entry_id between ' ~ first ~ ' and ' ~ last %}
        insert into {{ this }} {{ marker.sub('\\1 in (' ~ part ~ ')', sql) }}
        ;
    {% endfor %}
{% endmacro %}
