-- The figures that end a build.
select
    count(distinct session_id) as sessions,
    coalesce(sum(cost_usd), 0) as cost_usd,
    min(local_date) as first_day,
    max(local_date) as last_day,
    count(*) filter (where cost_usd is null) as unpriced_calls,
    string_agg(distinct price_key, ', ' order by price_key) filter (where cost_usd is null)
        as unpriced_models,
    (select count(*) from rejected_lines) as rejected_lines,
    (select count(*) from skipped_files) as skipped_files
from billing_events
