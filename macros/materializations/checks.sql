{# An incremental model must say all that its refresh needs. #}
{% macro check_declaration(sql, column_names) %}
    {% set meta = config.get('meta') %}
    {% set refresh = meta.get('refresh') %}
    {% set scopes = modules.re.findall('<<(linked_sessions|changed_sessions)>>', sql) | unique | list %}
    {% set problem %}
        {% if refresh not in (none, 'lookup', 'new_lines', 'linked_sessions', 'changed_sessions') %}
            has the unknown refresh `{{ refresh }}`
        {% elif refresh == 'new_lines' and 'entry_id' not in column_names %}
            is refreshed by new lines, so it needs a column entry_id
        {% elif refresh in ('linked_sessions', 'changed_sessions') and scopes != [refresh] %}
            is refreshed by {{ refresh }}, so it must mark its inputs with in_{{ refresh }}(), and no other way
        {% elif scopes and refresh != scopes[0] %}
            marks an input with in_{{ scopes[0] }}(), so it needs `refresh: {{ scopes[0] }}` in its meta
        {% elif scopes and meta.get('session_column') not in column_names %}
            is refreshed by session, so `session_column` in its meta must name one of its columns
        {% endif %}
    {% endset %}
    {% if problem | trim %}
        {% do exceptions.raise_compiler_error(model.name ~ ' ' ~ problem | trim ~ '. See docs/extending.md.') %}
    {% endif %}
{% endmacro %}


{#
    On the sample, a table that was just built whole is refreshed for the later half of the lines, and must come out
    the same. That catches an edit which makes a row depend on rows that its refresh does not see.
#}
{% macro check_refresh(sql, step, through) %}
    {% set values = {'since': through // 2, 'through': through} %}
    {% call statement('check', fetch_result=true) %}
        create or replace temp table plain_select as from {{ this }};
        {% if not step.parameters %}delete from {{ this }} where entry_id > {{ values.since }};{% endif %}
        {{ sessionmart.refresh_statements(step, values) }};
        select count(*) from (
            (from {{ this }} except all from plain_select) union all (from plain_select except all from {{ this }})
        )
    {% endcall %}
    {% if load_result('check').data[0][0] %}
        {% do exceptions.raise_compiler_error(
            'A refresh of ' ~ model.name ~ ' gives other rows than its plain select, because a row depends on rows '
            ~ 'that the refresh leaves out. Remove `refresh` from its config, or move that step to a model of its own.'
        ) %}
    {% endif %}
{% endmacro %}
