-- What did I spend on each project?
-- table: project, calls, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
select
    project,
    sum(columns('(calls|_tokens|_usd)$'))
from daily_costs
where in_period(local_date) and in_project(project)
group by all
order by cost_usd desc, project asc
