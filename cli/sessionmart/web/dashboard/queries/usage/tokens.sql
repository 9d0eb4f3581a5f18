select
    costs.local_date as day,
    project_scopes.scope,
    sum(columns('^(input|output|cache_read|cache_write|web_search)_(tokens|cost_usd)$'))
from daily_costs as costs
inner join project_scopes on costs.project = project_scopes.project
group by all
order by all
