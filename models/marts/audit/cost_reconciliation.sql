select
    cast(date_trunc('month', local_date) as date) as local_month,
    sum(columns('cost_usd$')),
    cast(sum(columns('(calls|tokens|responses|searches|lines)$')) as bigint)
from {{ ref('daily_cost_reconciliation') }}
group by local_month
