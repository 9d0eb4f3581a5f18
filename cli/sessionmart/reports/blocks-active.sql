-- How is the current five-hour window going?
-- layout: list
-- table: agent, block_started_at as Started, block_ends_at as Resets, remaining_ms as Time left, calls,
-- table: cost_usd as Spent, hourly_burn_usd as Per hour, projected_usd as By the reset
with active as (
    select
        agent,
        block_started_at,
        block_ends_at,
        min(first_call_at) as first_call_at,
        max(last_call_at) as last_call_at,
        sum(columns('(calls|_tokens|_usd)$'))
    from block_costs
    where block_started_at <= utc_now() and block_ends_at > utc_now() and in_project(project) and in_agent(agent)
    group by all
)

select
    *,
    date_diff('millisecond', utc_now(), block_ends_at) as remaining_ms,
    -- The first few calls of a window set no pace.
    cost_usd * 3600 / greatest(date_diff('second', first_call_at, utc_now()), 300) as hourly_burn_usd,
    cost_usd + hourly_burn_usd * remaining_ms / 3600000 as projected_usd
from active
order by agent;

-- notes:
select 'The pace is the mean since the window''s first call.'
