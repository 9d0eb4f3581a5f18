select
    coalesce(project, 'unknown') as item,
    day,
    scope,
    left(shown(item), 140) as label,
    sum(calls) as calls,
    sum(cost_usd) as cost_usd
from fleet_months
group by all
