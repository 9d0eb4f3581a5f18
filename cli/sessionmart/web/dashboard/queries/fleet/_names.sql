-- Budgets and chargeback are monthly, so the whole section is: its `day` is the first of a month.
create or replace temp table fleet_months as
select
    cast(date_trunc('month', usage_date) as date) as day,
    team as scope,
    project,
    model,
    sum(calls) as calls,
    sum(unpriced_calls) as unpriced_calls,
    sum(cost_usd) as cost_usd
from fleet_daily_costs
group by all;

create or replace temp table fleet_model_names as
select
    model as model_id,
    case
        when row_number() over (order by sum(cost_usd) desc, model_id asc) <= getvariable('max_names')
            then left(shown(model_id), 100)
        else '(other models)'
    end as model_name
from fleet_months
group by model_id;
