-- What did I spend on each model?
-- table: model, calls, input_tokens, output_tokens, cache_write_tokens as Cache wr,
-- table: cache_read_tokens as Cache rd, cost_usd
select
    coalesce(price_key, model) as model,
    breakdown(coalesce(price_key, model), agent) as breakdown,
    sum(columns('(calls|_tokens|_usd)$'))
from daily_costs
where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
group by all
order by cost_usd desc, model asc, breakdown asc
