-- Fleet: what did each model cost?
-- table: model, calls, unpriced_calls as Unpriced, output_tokens, cost_usd
select
    model,
    breakdown(model, agent) as breakdown,
    sum(columns('(calls|_tokens|_usd)$'))
from fleet_daily_costs
where in_period(usage_date) and in_project(project) and in_agent(agent) and in_model(model) and in_team(team)
group by all
order by cost_usd desc nulls last, model asc, breakdown asc
