with parts as (
    select * from {{ ref('int_cost_bridge') }}
    union all by name
    select
        local_date,
        project,
        occurrences as rejected_lines
    from {{ ref('warehouse_health') }}
    where finding = 'rejected line'
)

select
    local_date,
    project,
    -- Where no call has a price, the cost is unknown and not zero.
    case
        when sum(calls) = sum(unpriced_calls) and sum(calls) > 0 then null
        else coalesce(sum(columns('cost_usd$')), 0)
    end,
    cast(coalesce(sum(columns('(calls|tokens|responses|searches|lines)$')), 0) as bigint)
from parts
group by local_date, project
