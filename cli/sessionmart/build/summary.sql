-- The figures that end a build.
select
    count(distinct session_id) as sessions,
    coalesce(sum(cost_usd), 0) as cost_usd,
    min(local_date) as first_day,
    max(local_date) as last_day,
    cast(coalesce(sum(unpriced_calls), 0) as bigint) as unpriced,
    string_agg(distinct price_key, ', ' order by price_key) filter (where unpriced_calls > 0)
        as unpriced_models,
    (select count(*) from rejected_lines) as rejected_lines,
    (select count(*) from skipped_files) as skipped_files,
    (
        select string_agg(models.model, ', ' order by models.model)
        from sessionmart_internal.build_state as models
        inner join information_schema.tables on models.model = tables.table_name
        where models.signature is null
    ) as left_behind
from hourly_costs
