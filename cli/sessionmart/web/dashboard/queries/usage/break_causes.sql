select
    breaks.local_date as day,
    project_scopes.scope,
    left(shown(breaks.cause), 60) as cause,
    min(breaks.explanation) as explanation,
    count(*) as breaks,
    sum(breaks.extra_cost_usd) as cost_usd
from cache_breaks as breaks
inner join project_scopes on breaks.project = project_scopes.project
group by all
order by all
