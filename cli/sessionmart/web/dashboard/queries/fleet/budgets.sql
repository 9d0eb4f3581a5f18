-- A budget for a month that has not begun would make every team look thrifty.
select
    month as day,
    team as scope,
    budget_usd,
    cost_usd
from fleet_budgets
where budget_usd is not null and month <= (select max(months.day) from fleet_months as months)
order by all
