-- What did I spend each month?
-- table: month, calls, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- rows: last 24
-- spare: input_tokens, cache_write_tokens
select
    strftime(local_date, '%Y-%m') as month,
    breakdown(coalesce(price_key, model), agent) as breakdown,
    sum(columns('(calls|_tokens|_usd)$'))
from daily_costs
where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
group by all
order by month asc nulls first, cost_usd desc, breakdown asc
