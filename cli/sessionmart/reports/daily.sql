-- What did I spend each day?
-- table: local_date as Day, calls, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens,
-- table: cost_usd
-- rows: last 31
-- spare: input_tokens, cache_write_tokens
select
    local_date,
    breakdown(coalesce(price_key, model), agent) as breakdown,
    sum(columns('(calls|_tokens|_usd)$'))
from daily_costs
where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
group by all
order by local_date asc nulls first, cost_usd desc, breakdown asc
