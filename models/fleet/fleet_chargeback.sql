select
    cast(date_trunc('month', usage_date) as date) as month,
    team,
    owner,
    count(distinct usage_date) as active_days,
    cast(sum(calls) as bigint) as calls,
    cast(sum(unpriced_calls) as bigint) as unpriced_calls,
    cast(sum(cost_usd) as decimal(28, 12)) as cost_usd
from {{ ref('fleet_daily_costs') }}
group by all
