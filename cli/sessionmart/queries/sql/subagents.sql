with subagents as (
    select
        session_id,
        min(created_at) as started_at
    from sessionmart_internal.int_entries
    where root_session_id = getvariable('root_session_id') and session_id <> root_session_id
    group by session_id
),

spend as (
    select
        ctx_session_id as session_id,
        any_value(subagent_type) as subagent_type,
        sum(call_count) as calls,
        sum(call_count) filter (where cost_usd is null) as unpriced_calls,
        sum(cost_usd) as cost_usd
    from billing_events
    where billing_events.session_id = getvariable('root_session_id')
    group by ctx_session_id
)

select
    subagents.session_id,
    spend.subagent_type,
    coalesce(spend.calls, 0) as calls,
    coalesce(spend.unpriced_calls, 0) as unpriced_calls,
    spend.cost_usd
from subagents
left join spend on subagents.session_id = spend.session_id
order by subagents.started_at, subagents.session_id
