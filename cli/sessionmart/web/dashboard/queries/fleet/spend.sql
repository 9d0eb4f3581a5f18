select
    months.day,
    months.scope,
    model_names.model_name as model,
    sum(months.calls) as calls,
    sum(months.unpriced_calls) as unpriced_calls,
    sum(months.cost_usd) as cost_usd
from fleet_months as months
inner join fleet_model_names as model_names on months.model = model_names.model_id
group by all
order by all
