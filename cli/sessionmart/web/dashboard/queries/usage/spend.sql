select
    costs.local_date as day,
    project_scopes.scope,
    model_names.model,
    sum(costs.calls) as calls,
    sum(costs.unpriced_calls) as unpriced_calls,
    sum(costs.cost_usd) as cost_usd
from daily_costs as costs
inner join project_scopes on costs.project = project_scopes.project
inner join model_names on coalesce(costs.price_key, costs.model) = model_names.model_id
group by all
order by all
