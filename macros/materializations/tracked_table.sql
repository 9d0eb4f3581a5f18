{#
    A table that always equals its plain select. It is rebuilt whole, unless `meta.refresh` in its own file says which
    rows a new line can change:

    new_lines          Rows have an entry_id and depend on no later line. New ones are appended.
    linked_sessions    In an agent's folder: the rows of sessions with new lines, and of those linked to them.
    changed_sessions   From the core on: also the rows of sessions that share a message with one of those.
                       Both name their `session_column`, and mark their inputs as scopes.sql describes.
    lookup             For prices and settings, which no line changes. When its rows change, its readers are rebuilt.

    A large table is filled in parts. A model with wide rows asks for smaller ones with `meta.lines_per_part`.

    When the model or anything upstream was edited, the table is rebuilt instead (see build_state.sql).
    It all happens in one transaction, so a killed build leaves each table as it was or as it should be.
#}
{% materialization tracked_table, adapter='duckdb' %}
    {% set target_relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set refresh = config.get('meta').get('refresh') %}

    {{ run_hooks(pre_hooks) if pre_hooks }}
    {% set plan = sessionmart.plan_build(sql, existing) %}
    {% set step = sessionmart.refresh_step(sql) %}

    {% call statement('main') %}
        {% if plan.since is none %}
            {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
            {{ sessionmart.create_empty_table(target_relation, sql) }}
            {{ sessionmart.fill_table(sql, step, plan.through) }}
        {% elif plan.since < plan.through or refresh in (none, 'lookup') %}
            {{ sessionmart.refresh_table(sql, step, plan) }}
        {% endif %}

        {% if refresh == 'lookup' %}
            {% set signature %}
                concat('{{ plan.signature }}', (select md5(string_agg(t::varchar order by t)) from {{ this }} as t))
            {% endset %}
            {{ sessionmart.record_build(signature, 'null') }}
        {% else %}
            {{ sessionmart.record_build("'" ~ plan.signature ~ "'", plan.through) }}
        {% endif %}
    {% endcall %}

    {% if target.name == 'sample' and plan.since is none and refresh not in (none, 'lookup') %}
        {% do sessionmart.check_refresh(sql, step, plan.through) %}
    {% endif %}
    {% if refresh != 'lookup' %}
        {# The command keeps this, and runs it again without dbt for as long as the setup is unchanged. #}
        {% do log('sessionmart refresh: ' ~ tojson(step)) %}
    {% endif %}

    {{ run_hooks(post_hooks) if post_hooks }}
    {% do adapter.commit() %}
    {{ return({'relations': [target_relation]}) }}
{% endmaterialization %}


{# Long strings are stored uncompressed unless the column asks for it, which `create table as` cannot do. #}
{% macro create_empty_table(relation, sql) %}
    {% call statement('describe', fetch_result=true) %}
        describe {{ sql }}
    {% endcall %}
    {% set columns = load_result('describe').data %}
    {% do sessionmart.check_declaration(sql, columns | map('first') | list) %}
    {% set compressed = config.get('meta').get('compress', []) %}
    create table {{ relation }} (
        {%- for column in columns %}
            "{{ column[0] }}" {{ column[1] }}
            {{- ' using compression zstd' if column[0] in compressed }}{{ ',' if not loop.last }}
        {%- endfor %}
    );
    {{ sessionmart.store_descriptions(relation, columns | map('first')) }}
{% endmacro %}


{% macro store_descriptions(relation, column_names) %}
    {% set name = relation.render() %}
    comment on {{ relation.type }} {{ name }} is '{{ model.description | trim | replace("'", "''") }}';
    {%- for column in column_names if column in model.columns %}
        comment on column {{ name }}."{{ column }}"
        is '{{ model.columns[column].description | trim | replace("'", "''") }}';
    {%- endfor %}
{% endmacro %}
