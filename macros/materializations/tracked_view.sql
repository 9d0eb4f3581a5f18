{#
    A view whose definition is recorded, so that editing it rebuilds the tracked tables that read it.
    With `refresh: new_lines` in its meta, a refresh takes it to be unchanged unless it has a row with a new entry_id.
#}
{% materialization tracked_view, adapter='duckdb' %}
    {% set target_relation = this.incorporate(type='view') %}
    {% set existing = load_cached_relation(this) %}

    {{ run_hooks(pre_hooks) if pre_hooks }}
    {% call statement('main') %}
        {% if existing and existing.is_table %}drop table {{ existing }};{% endif %}
        create or replace view {{ this }} as {{ sessionmart.portable(sql) }}
        ;
        {{ sessionmart.store_descriptions(target_relation, model.columns) }}
        {{ sessionmart.record_build("'" ~ local_md5(sessionmart.definition(sql) | string) ~ "'", 'null') }}
    {% endcall %}

    {{ run_hooks(post_hooks) if post_hooks }}
    {% do adapter.commit() %}
    {{ return({'relations': [target_relation]}) }}
{% endmaterialization %}
