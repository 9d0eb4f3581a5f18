-- Fleet: what did everyone spend each day?
-- table: usage_date as Day, calls, unpriced_calls as Unpriced, output_tokens, cost_usd
-- rows: last 31
select
    usage_date,
    breakdown(model, agent) as breakdown,
    sum(columns('(calls|_tokens|_usd)$'))
from fleet_daily_costs
where in_period(usage_date) and in_project(project) and in_agent(agent) and in_model(model) and in_team(team)
group by all
order by usage_date asc nulls first, breakdown asc
