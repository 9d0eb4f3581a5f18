-- What did I spend each month?
-- table: month, calls, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- rows: last 24
select
    strftime(local_date, '%Y-%m') as month,
    sum(columns('(calls|_tokens|_usd)$'))
from daily_costs
where in_period(local_date) and in_project(project)
group by all
order by month nulls first
