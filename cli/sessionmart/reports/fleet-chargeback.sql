-- Fleet: what is each team charged each month, and for whom?
-- table: month, team, owner, calls, unpriced_calls as Unpriced, cost_usd
-- rows: first 50
select
    strftime(usage_date, '%Y-%m') as month,
    team,
    owner,
    breakdown(model, agent) as breakdown,
    sum(columns('(calls|_usd)$'))
from fleet_daily_costs
where in_period(usage_date) and in_project(project) and in_agent(agent) and in_model(model) and in_team(team)
group by all
order by month desc nulls last, team asc, cost_usd desc nulls last, owner asc, breakdown asc
