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
    coalesce(sum(columns('cost_usd$')), 0),
    cast(coalesce(sum(columns('(calls|tokens|responses|searches|lines)$')), 0) as bigint)
from parts
group by local_date, project
