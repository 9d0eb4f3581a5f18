-- What drained each five-hour window?
-- table: block_started_at as Started, agent, top_session_id as Top session, top_project as Its project,
-- table: calls, rate_limits as Limits, used_percent as Used, cost_usd
-- spare: calls, top_project, used_percent
-- rows: last 20
with sessions as (
    select
        agent,
        block_started_at,
        block_ends_at,
        session_id,
        project,
        max(last_call_at) as last_call_at,
        sum(columns('(calls|_tokens|_usd)$'))
    from block_costs
    where block_started_at is not null and in_period(local_date) and in_project(project) and in_agent(agent)
    group by all
),

blocks as (
    select
        agent,
        block_started_at,
        block_ends_at,
        block_ends_at > utc_now() as is_active,
        max(last_call_at) as last_call_at,
        max((coalesce(cost_usd, 0), session_id, project, cost_usd)) as costliest,
        sum(columns('(calls|_tokens|_usd)$'))
    from sessions
    group by all
),

limits as (
    select
        blocks.agent,
        blocks.block_started_at,
        count(*) as rate_limits,
        max(errors.resets_at) as resets_at
    from blocks
    inner join api_errors as errors
        on
            blocks.agent = errors.agent
            and blocks.block_started_at <= errors.occurred_at
            and blocks.block_ends_at > errors.occurred_at
    where errors.kind = 'rate limit' and in_period(errors.local_date) and in_project(errors.project)
    group by all
),

-- The server's own windows in which each block's last call fell.
readings as (
    select
        blocks.agent,
        blocks.block_started_at,
        max(windows.used_percent) filter (where windows.window_minutes = 300) as used_percent,
        max(windows.used_percent) filter (where windows.window_minutes = 10080) as weekly_used_percent,
        max(windows.resets_at) filter (where windows.window_minutes = 300) as resets_at
    from blocks
    inner join rate_limits as windows
        on
            blocks.agent = windows.agent
            and blocks.last_call_at between windows.window_started_at and windows.resets_at
    group by all
)

select
    blocks.* exclude (blocks.costliest),
    blocks.costliest[2] as top_session_id,
    blocks.costliest[3] as top_project,
    blocks.costliest[4] as top_session_cost_usd,
    coalesce(limits.rate_limits, 0) as rate_limits,
    coalesce(readings.resets_at, limits.resets_at) as resets_at,
    readings.used_percent,
    readings.weekly_used_percent
from blocks
left join limits on blocks.agent = limits.agent and blocks.block_started_at = limits.block_started_at
left join readings on blocks.agent = readings.agent and blocks.block_started_at = readings.block_started_at
order by blocks.block_started_at, blocks.agent;

-- notes:
select format('The last {} window is still open: see `sessionmart report blocks --active`.', agent)
from report
where is_active
union all
select
    format(
        'The latest readings for {} are {}. `sessionmart report limits` has each window.',
        agent,
        concat_ws(
            ' and ',
            format('{:.0f}% of the five-hour limit', arg_max_null(used_percent, last_call_at)),
            format('{:.0f}% of the weekly limit', arg_max_null(weekly_used_percent, last_call_at))
        )
    )
from report
where coalesce(used_percent, weekly_used_percent) is not null
group by agent
