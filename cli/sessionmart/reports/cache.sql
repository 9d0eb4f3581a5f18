-- When did the prompt cache break, why, and what did that cost?
-- table: occurred_at as When, session_id, cause, idle_ms as Idle, missed_tokens, extra_cost_usd
select *
from cache_breaks
where in_period(local_date) and in_project(project)
order by extra_cost_usd desc, event_id asc;

-- notes:
with causes as (
    select
        cause,
        count(*) as breaks,
        sum(extra_cost_usd)::double as cost
    from report
    group by cause
)

select
    'By cause: '
    || string_agg(format('{} ${:,.2f} ({})', cause, cost, breaks), ', ' order by cost desc)
    || '.'
from causes
union all
select
    format(
        '{:.1f}% of all prompt tokens were read from the cache.',
        100 * sum(cache_read_tokens) / sum(input_tokens + cache_read_tokens + cache_write_tokens)
    )
from daily_costs
where in_period(local_date) and in_project(project)
