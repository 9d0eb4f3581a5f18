select
    costs.session_id as item,
    costs.local_date as day,
    project_scopes.scope,
    left(costs.session_id, 8) as session,
    linked(costs.session_id) as session_id,
    project_scopes.name as project,
    excerpt(sessions.title) as label,
    costs.calls,
    costs.delegated_cost_usd,
    costs.cost_usd
from session_daily_costs as costs
inner join project_scopes on costs.project = project_scopes.project
inner join session_costs as sessions on costs.session_id = sessions.session_id
