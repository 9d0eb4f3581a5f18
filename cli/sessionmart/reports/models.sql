-- What did I spend on each model?
-- table: model, calls, input_tokens, output_tokens, cache_write_tokens as Cache wr,
-- table: cache_read_tokens as Cache rd, cost_usd
select
    model,
    sum(columns('(calls|_tokens|_usd)$'))
from daily_costs
where in_period(local_date) and in_project(project)
group by all
order by cost_usd desc, model asc
