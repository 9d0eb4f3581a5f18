select
    month as day,
    team as scope,
    sum(calls) as calls,
    sum(answered_calls) as answered_calls,
    sum(failed_calls) as failed_calls
from fleet_tool_health
group by all
order by all
