select
    bridge.local_date as day,
    project_scopes.scope,
    sum(columns('cost_usd$')),
    sum(bridge.unpriced_searches) as unpriced_searches,
    sum(bridge.unfinished_responses) as unfinished_responses,
    sum(bridge.rejected_lines) as rejected_lines
from reconciliation as bridge
inner join project_scopes on bridge.project = project_scopes.project
group by all
order by all
