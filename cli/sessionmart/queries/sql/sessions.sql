with sessions as (
    select
        sessions.session_id,
        sessions.agent,
        sessions.title,
        sessions.project,
        local_time(sessions.started_at) as started_at,
        local_time(sessions.ended_at) as ended_at,
        sessions.message_count,
        coalesce(costs.turns, 0) as turns,
        coalesce(costs.calls, 0) as calls,
        coalesce(costs.unpriced_calls, 0) as unpriced_calls,
        case when costs.session_id is null then 0 else costs.cost_usd end as cost_usd
    from ctx_sessions as sessions
    left join session_costs as costs on sessions.session_id = costs.session_id
)

select
    *,
    count(*) over () as all_sessions,
    sum(unpriced_calls) over () as all_unpriced_calls,
    sum(cost_usd) over () as all_cost_usd
from sessions
where
    list_bool_and([contains(lower(concat(title, ' ', session_id)), word) for word in getvariable('words')])
    and in_project(project)
    and in_agent(agent)
    and (since_day() is null or cast(ended_at as date) >= since_day())
    and (until_day() is null or cast(started_at as date) <= until_day())
order by
    case when getvariable('by_cost') then cost_usd end desc nulls last,
    ended_at desc nulls last,
    session_id asc
limit getvariable('row_limit') offset getvariable('row_offset')
