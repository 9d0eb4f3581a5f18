-- How is the current five-hour window going?
-- layout: list
-- table: agent, block_started_at as Started, resets_at, remaining_ms as Time left, calls, cost_usd as Spent,
-- table: hourly_burn_usd as Per hour, projected_usd as By the reset, used_percent as Limit used,
-- table: weekly_used_percent as Week used
with active as (
    select
        agent,
        block_started_at,
        block_ends_at,
        min(first_call_at) as first_call_at,
        max(last_call_at) as last_call_at,
        sum(columns('(calls|_tokens|_usd)$'))
    from block_costs
    where
        block_started_at <= utc_now() and block_ends_at > utc_now()
        and in_project(project) and in_agent(agent)
    group by all
),

readings as (
    select
        agent,
        max(used_percent) filter (where window_minutes = 300) as used_percent,
        max(used_percent) filter (where window_minutes = 10080) as weekly_used_percent,
        max(resets_at) filter (where window_minutes = 300) as logged_reset_at
    from rate_limits
    where resets_at > utc_now()
    group by agent
)

select
    active.*,
    readings.used_percent,
    readings.weekly_used_percent,
    coalesce(readings.logged_reset_at, active.block_ends_at) as resets_at,
    date_diff('millisecond', utc_now(), resets_at) as remaining_ms,
    -- The first few calls of a window set no pace.
    active.cost_usd * 3600 / greatest(date_diff('second', active.first_call_at, utc_now()), 300)
        as hourly_burn_usd,
    active.cost_usd + hourly_burn_usd * remaining_ms / 3600000 as projected_usd
from active
left join readings on active.agent = readings.agent
order by active.agent;

-- notes:
select 'The pace is the mean since the window''s first call.'
