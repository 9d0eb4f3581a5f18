-- When was I rate-limited, and what else failed?
-- table: first_error_at as First seen, kind, http_status as HTTP, message, errors
-- rows: last 20
select
    local_date,
    project,
    kind,
    http_status,
    min(occurred_at) as first_error_at,
    max(occurred_at) as last_error_at,
    max(resets_at) as resets_at,
    max_by(message, entry_id) as message,
    count(distinct session_id) as sessions,
    count(*) as errors
from api_errors
where in_period(local_date) and in_project(project) and in_agent(agent)
group by all
order by first_error_at nulls first, project, kind, http_status;

-- notes:
select strftime(local_time(max(resets_at)), 'The latest limit was due to reset at %Y-%m-%d %H:%M.')
from report
