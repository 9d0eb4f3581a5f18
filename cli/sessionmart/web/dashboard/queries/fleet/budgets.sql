-- A budget for a month that has not begun would make every team look thrifty.
select
    month as day,
    team as scope,
    budget_usd,
    cost_usd,
    coalesce(is_over_budget, false)::integer as is_over
from fleet_budgets
where month <= (select max(months.day) from fleet_months as months)
order by all
