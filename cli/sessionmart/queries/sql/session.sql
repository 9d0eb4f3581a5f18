with messages as (
    select
        coalesce(any_value(root_session_id), getvariable('session_id')) as root_session_id,
        any_value(agent) as agent,
        min(created_at) as started_at,
        max(created_at) as ended_at,
        coalesce(max(seq), 0) as last_seq,
        coalesce(max(turn_idx), 0) as last_turn
    from sessionmart_internal.int_entries
    where session_id = getvariable('session_id')
),

spend as (
    select
        any_value(agent) as agent,
        any_value(subagent_type) as subagent_type,
        list_sort(list_distinct(list(coalesce(price_key, nullif(model, ''))))) as models,
        coalesce(sum(call_count), 0) as calls,
        coalesce(sum(call_count) filter (where cost_usd is null), 0) as unpriced_calls,
        case when count(*) = 0 then 0 else sum(cost_usd) end as cost_usd,
        sum(cost_usd) filter (where ctx_session_id <> getvariable('session_id')) as delegated_cost_usd
    from billing_events
    where session_id = getvariable('session_id') or ctx_session_id = getvariable('session_id')
)

select
    getvariable('session_id') as session_id,
    messages.root_session_id,
    coalesce(messages.agent, spend.agent, roots.agent, '') as agent,
    case
        when roots.session_id = getvariable('session_id') then roots.title
        when messages.root_session_id <> getvariable('session_id')
            then concat_ws(' ', spend.subagent_type, 'subagent')
    end as title,
    roots.project,
    roots.cwd,
    roots.file_path,
    local_time(messages.started_at) as started_at,
    local_time(messages.ended_at) as ended_at,
    messages.last_seq,
    messages.last_turn,
    coalesce(costs.turns, 0) as turns,
    coalesce(spend.models, []) as models,
    spend.calls,
    spend.unpriced_calls,
    spend.cost_usd,
    spend.delegated_cost_usd
from messages
cross join spend
left join ctx_sessions as roots on messages.root_session_id = roots.session_id
left join session_costs as costs on costs.session_id = getvariable('session_id')
