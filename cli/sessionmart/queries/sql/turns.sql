with starts as (
    select
        turn_idx,
        min(seq) as seq
    from sessionmart_internal.int_entries
    where session_id = getvariable('session_id') and turn_idx is not null
    group by turn_idx
),

spend as (
    select
        turn_idx,
        min(prompt) as prompt,
        sum(calls) as calls,
        sum(unpriced_calls) as unpriced_calls,
        sum(delegated_cost_usd) as delegated_cost_usd,
        sum(background_cost_usd) as background_cost_usd,
        sum(cost_usd) as cost_usd
    from turn_costs
    where session_id = getvariable('session_id')
    group by turn_idx
)

select
    starts.turn_idx,
    starts.seq,
    spend.prompt,
    coalesce(spend.calls, 0) as calls,
    coalesce(spend.unpriced_calls, 0) as unpriced_calls,
    spend.delegated_cost_usd,
    spend.background_cost_usd,
    case when spend.turn_idx is null then 0 else spend.cost_usd end as cost_usd
from starts
left join spend on starts.turn_idx = spend.turn_idx
order by starts.turn_idx
