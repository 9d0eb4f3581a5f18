-- Fleet: which teams are within their budget?
-- table: month, team, budget_usd, used_rate as Used, remaining_usd, cost_usd
-- rows: first 50
select
    strftime(month, '%Y-%m') as month,
    team,
    budget_usd,
    cost_usd,
    remaining_usd,
    cost_usd / nullif(budget_usd, 0) as used_rate,
    is_over_budget
from fleet_budgets
where in_team(team) and exists (
        from range(31) as days (n)
        where in_period(least(month + n::integer, last_day(month)))
    )
order by month desc nulls last, used_rate desc nulls last, team asc;

-- notes:
select 'Months are shown whole.'
