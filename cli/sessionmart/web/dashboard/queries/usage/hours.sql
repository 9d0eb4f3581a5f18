select
    activity.local_date as day,
    project_scopes.scope,
    activity.local_hour as hour,
    sum(activity.calls) as calls,
    sum(activity.cost_usd) as cost_usd
from hourly_activity as activity
inner join project_scopes on activity.project = project_scopes.project
where activity.local_hour is not null
group by all
order by all
