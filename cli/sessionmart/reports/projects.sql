-- What did I spend on each project?
-- table: project, calls, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- spare: input_tokens, cache_write_tokens
select
    project,
    breakdown(coalesce(price_key, model), agent) as breakdown,
    sum(columns('(calls|_tokens|_usd)$'))
from daily_costs
where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
group by all
order by cost_usd desc, project asc, breakdown asc
