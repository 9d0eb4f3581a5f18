-- context_costs must hold the input side of the bill on every day, exactly.
with amounts as (
    select
        session_id,
        local_date,
        list_sum([input_cost_usd, cache_read_cost_usd, cache_write_cost_usd]) as billed_usd
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }}
    union all by name
    select
        session_id,
        local_date,
        cost_usd as divided_usd
    from {{ ref('context_costs') }}
    where {{ in_changed_sessions('session_id') }}
)

select
    session_id,
    local_date,
    coalesce(sum(billed_usd), 0) as billed_usd,
    coalesce(sum(divided_usd), 0) as divided_usd
from amounts
group by session_id, local_date
having coalesce(sum(billed_usd), 0) <> coalesce(sum(divided_usd), 0)
