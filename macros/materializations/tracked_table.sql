{#
    A table that always equals its plain select, while doing only the work that new lines call for.
    `meta.refresh` says which rows a new line can change:

    new_lines          Rows have an entry_id and depend on no later line. New ones are appended.
    changed_sessions   Rows belong to a session, and the select marks its inputs with in_changed_sessions().
                       The rows of sessions that changed are replaced.
    all_rows           Any row can change. All are replaced.
    lookup             Like all_rows, for prices and settings: when its rows change, its readers are rebuilt.

    When the model or anything upstream was edited, the table is rebuilt instead (see build_state.sql).
    It all happens in one transaction, so a killed build leaves each table as it was or as it should be.
#}
{% materialization tracked_table, adapter='duckdb' %}
    {% set target_relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set refresh = config.get('meta').refresh %}

    {{ run_hooks(pre_hooks) if pre_hooks }}
    {% set plan = sessionmart.plan_build(sql, existing) %}

    {% call statement('main') %}
        {% if plan.since is none %}
            {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
            {{ sessionmart.create_empty_table(target_relation, sql) }}
        {% endif %}

        {% if refresh == 'new_lines' %}
            {{ sessionmart.append_new_lines(sql, plan.since or 0, plan.through) }}
        {% elif refresh == 'changed_sessions' %}
            {{ sessionmart.replace_changed_sessions(sql, plan.since) }}
        {% elif refresh in ('all_rows', 'lookup') %}
            delete from {{ this }};
            insert into {{ this }} {{ sql }}
            ;
        {% else %}
            {{ exceptions.raise_compiler_error('Unknown meta.refresh: ' ~ refresh) }}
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

    {{ run_hooks(post_hooks) if post_hooks }}
    {% do adapter.commit() %}
    {{ return({'relations': [target_relation]}) }}
{% endmaterialization %}


{# A part at a time, so that the joins of a large first build stay in memory. #}
{% macro append_new_lines(sql, since, through, lines_per_part=600000) %}
    {% for after in range(since, through, lines_per_part) %}
        insert into {{ this }}
        select * from ({{ sql }}
        ) where entry_id > {{ after }} and entry_id <= {{ [after + lines_per_part, through] | min }};
    {% endfor %}
{% endmacro %}


{# Long strings are stored uncompressed unless the column asks for it, which `create table as` cannot do. #}
{% macro create_empty_table(relation, sql) %}
    {% call statement('describe', fetch_result=true) %}
        describe {{ sql }}
    {% endcall %}
    {% set columns = load_result('describe').data %}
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
