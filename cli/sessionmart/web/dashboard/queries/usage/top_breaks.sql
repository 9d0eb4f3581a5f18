select
    breaks.event_id as item,
    breaks.local_date as day,
    project_scopes.scope,
    left(breaks.session_id, 8) as session,
    linked(breaks.ctx_session_id) as session_id,
    linked(breaks.seq) as seq,
    project_scopes.name as project,
    left(shown(breaks.cause), 60) as cause,
    breaks.idle_ms // 60000 as idle_minutes,
    breaks.missed_tokens,
    breaks.extra_cost_usd as cost_usd
from cache_breaks as breaks
inner join project_scopes on breaks.project = project_scopes.project
