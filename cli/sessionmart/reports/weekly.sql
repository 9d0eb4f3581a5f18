-- What did I spend each week, Monday to Sunday?
-- table: week as Week of, calls, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- rows: last 26
-- spare: input_tokens, cache_write_tokens
select
    cast(date_trunc('week', local_date) as date) as week,
    breakdown(coalesce(price_key, model), agent) as breakdown,
    sum(columns('(calls|_tokens|_usd)$'))
from daily_costs
where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
group by all
order by week asc nulls first, cost_usd desc, breakdown asc
