-- Fleet: which teams are within their budget?
-- table: month, team, budget_usd, used_rate as Used, remaining_usd, projected_usd, cost_usd
-- rows: first 50
select
    strftime(budgets.month, '%Y-%m') as month,
    budgets.team,
    budgets.budget_usd,
    budgets.cost_usd,
    budgets.remaining_usd,
    budgets.cost_usd / nullif(budgets.budget_usd, 0) as used_rate,
    budgets.is_over_budget,
    projections.projected_usd,
    projections.is_projected_over
from fleet_budgets as budgets
left join fleet_projections as projections
    on budgets.month = projections.month and budgets.team = projections.team
where in_team(budgets.team) and exists (
        from range(31) as days (n)
        where in_period(least(budgets.month + days.n::integer, last_day(budgets.month)))
    )
order by budgets.month desc nulls last, used_rate desc nulls last, budgets.team asc;

-- notes:
select 'Months are shown whole.' as note
union all
select 'Projected is the month at its pace up to ' || max(as_of) || ', the day of the fleet build.' as note
from fleet_projections
union all
select 'On course to overspend: ' || string_agg(team, ', ' order by team) || '.' as note
from report
where is_projected_over and not is_over_budget
