select
    tools.local_date as day,
    project_scopes.scope,
    tool_names.tool,
    sum(tools.calls) as calls,
    sum(tools.answered_calls) as answered_calls,
    sum(tools.failed_calls) as failed_calls
from tool_usage as tools
inner join project_scopes on tools.project = project_scopes.project
inner join tool_names on tools.tool_name is not distinct from tool_names.tool_name
group by all
order by all
