-- Fleet: what did each team cost?
-- table: team, calls, unpriced_calls as Unpriced, output_tokens, cost_usd
select
    team,
    breakdown(model, agent) as breakdown,
    sum(columns('(calls|_tokens|_usd)$'))
from fleet_daily_costs
where in_period(usage_date) and in_project(project) and in_agent(agent) and in_model(model) and in_team(team)
group by all
order by cost_usd desc nulls last, team asc, breakdown asc
