select
    turns.session_id || ' ' || turns.turn_idx as item,
    turns.local_date as day,
    project_scopes.scope,
    left(turns.session_id, 8) as session,
    turns.turn_idx as turn,
    linked(turns.session_id) as session_id,
    project_scopes.name as project,
    excerpt(turns.prompt) as label,
    turns.calls,
    turns.delegated_cost_usd,
    turns.cost_usd
from turn_costs as turns
inner join project_scopes on turns.project = project_scopes.project
where turns.turn_idx is not null
