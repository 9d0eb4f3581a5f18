with spend as (
    select
        session_id,
        min(agent) as agent,
        first(project order by first_call_at, project) as project,
        min(first_call_at) as first_call_at,
        max(last_call_at) as last_call_at,
        cast(sum(calls) as bigint) as calls,
        cast(sum(unpriced_calls) as bigint) as unpriced_calls,
        cast(sum(output_tokens) as bigint) as output_tokens,
        cast(sum(total_tokens) as bigint) as total_tokens,
        coalesce(sum(cost_usd) filter (where is_delegated), 0) as delegated_cost_usd,
        sum(cost_usd) as cost_usd
    from {{ ref('int_hourly_costs') }}
    group by session_id
),

turns as (
    select
        session_id,
        count(distinct turn_idx) as turns,
        min_by(nullif(prompt, ''), turn_idx) as first_prompt
    from {{ ref('turn_costs') }}
    group by session_id
)

select
    spend.session_id,
    spend.agent,
    spend.project,
    coalesce(facts.title, turns.first_prompt) as title,
    spend.first_call_at,
    spend.last_call_at,
    coalesce(turns.turns, 0) as turns,
    spend.calls,
    spend.unpriced_calls,
    spend.output_tokens,
    spend.total_tokens,
    spend.delegated_cost_usd,
    spend.cost_usd
from spend
left join turns on spend.session_id = turns.session_id
left join {{ ref('int_session_facts') }} as facts on spend.session_id = facts.root_session_id
