{#
    What each model was last built from, written in the same transaction as its rows.

    signature   covers the model's compiled SQL and description and the signatures of its inputs, so a change
                anywhere upstream shows in it. A lookup's covers its rows too.
    watermark   the last archive line that the table reflects.
#}
{% macro build_state() -%}
    {{ adapter.quote(target.database) }}.sessionmart_internal.build_state
{%- endmacro %}


{% macro create_build_state() %}
    {% if target.type == 'duckdb' %}
        {# A host project's profile opens the file without our settings, and this one keeps large builds linear. #}
        set global asof_loop_join_threshold = 0;
        create schema if not exists {{ adapter.quote(target.database) }}.sessionmart_internal;
        create table if not exists {{ sessionmart.build_state() }} (model varchar, signature varchar, watermark bigint);
        {{ sessionmart.retire_removed_models() if execute }}
    {% endif %}
{% endmacro %}


{#
    A model that has left the project must not count as a table that is behind. An internal one is dropped. A public
    one may be someone's work, so it stays, with a null signature to say that nothing keeps it current.
#}
{% macro retire_removed_models() %}
    {% set names = graph.nodes.values() | selectattr('resource_type', '==', 'model') | map(attribute='name') | list %}
    {% if adapter.get_relation(target.database, 'sessionmart_internal', 'build_state') %}
        {% set removed = 'not list_contains(' ~ names ~ ', model)' %}
        {% for (name,) in run_query('select model from ' ~ sessionmart.build_state() ~ ' where ' ~ removed) %}
            {% set internal = adapter.get_relation(target.database, 'sessionmart_internal', name) %}
            {% if internal %}
                drop {{ internal.type }} {{ internal }};
                delete from {{ sessionmart.build_state() }} where model = {{ sessionmart.quoted(name) }};
            {% endif %}
        {% endfor %}
        update {{ sessionmart.build_state() }} set signature = null, watermark = null
        where signature is not null and {{ removed }}
    {% endif %}
{% endmacro %}


{% macro record_build(signature_sql, watermark) %}
    delete from {{ sessionmart.build_state() }} where model = '{{ model.name }}';
    insert into {{ sessionmart.build_state() }} (model, signature, watermark)
    select '{{ model.name }}', {{ signature_sql }}, {{ watermark }};
{% endmacro %}


{# The nodes that a model reads, seen through views and ephemeral models, which hold no rows of their own. #}
{% macro model_inputs(node, found) %}
    {% for unique_id in node.depends_on.nodes if unique_id not in found %}
        {% set parent = graph.nodes.get(unique_id) or graph.sources[unique_id] %}
        {% do found.update({unique_id: parent}) %}
        {% if parent.config.materialized in ('tracked_view', 'ephemeral') %}
            {% do sessionmart.model_inputs(parent, found) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# The compiled SQL without the database's name, which changes when the file is copied or renamed. #}
{% macro portable(sql) %}
    {{ return(sql | replace(adapter.quote(this.database) ~ '.', '')) }}
{% endmacro %}


{# Everything about the model itself that shapes its relation. #}
{% macro definition(sql) %}
    {% set descriptions = model.columns.values() | map(attribute='description') | list %}
    {{ return([sessionmart.portable(sql), config.get('meta') | dictsort, model.description, descriptions]) }}
{% endmacro %}


{#
    Compares the model with its last build. `since` is the watermark to go on from, or none if the table must
    be rebuilt; `through` is the watermark of the input that is furthest behind, as after a partial --select.
#}
{% macro plan_build(sql, existing) %}
    {% set names, untracked = [], [] %}
    {% for input in sessionmart.model_inputs(model, {}).values() %}
        {% if input.config.materialized in ('tracked_table', 'tracked_view') %}
            {% do names.append(input.name) %}
        {% elif input.config.materialized != 'ephemeral' and input.name != 'landed_batches'
            and input.get('source_name') != 'archive' %}
            {% do untracked.append(input.name) %}
        {% endif %}
    {% endfor %}

    {% call statement('plan', fetch_result=true) %}
        select
            archive.generation || coalesce(inputs.signatures, ''),
            least(archive.last_entry_id, inputs.watermark),
            own.signature,
            own.watermark
        from {{ adapter.quote(target.database) }}.sessionmart_archive.info as archive
        cross join (
            select string_agg(signature order by model) as signatures, min(watermark) as watermark
            from {{ sessionmart.build_state() }}
            where list_contains({{ names }}, model)
        ) as inputs
        left join {{ sessionmart.build_state() }} as own on own.model = '{{ model.name }}'
    {% endcall %}
    {% set inputs, through, last_signature, last_watermark = load_result('plan').data[0] %}

    {# Nothing tells when a seed or a plain table has changed, so its readers start afresh in every run. #}
    {% set is_lookup = config.get('meta').get('refresh') == 'lookup' %}
    {% set run = invocation_id if untracked and not is_lookup else '' %}
    {% set signature = local_md5([sessionmart.definition(sql), inputs, run] | string) %}
    {% set reusable = existing and existing.is_table and not should_full_refresh()
        and (last_signature or '').startswith(signature) %}
    {{ return({'signature': signature, 'since': (last_watermark or 0) if reusable else none, 'through': through}) }}
{% endmacro %}
