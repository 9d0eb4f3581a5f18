{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

select
    root_session_id as session_id,
    cast({{ to_local('called_at') }} as date) as local_date,
    project,
    tool_name,
    count(*) as calls,
    count(outcome) as answered_calls,
    count(*) filter (where outcome = 'error') as failed_calls,
    list(duration_ms order by duration_ms) filter (where duration_ms is not null) as durations_ms,
    cast(sum(duration_ms) as bigint) as total_duration_ms,
    cast(coalesce(sum(result_chars), 0) as bigint) as result_chars,
    max(result_chars) as max_result_chars,
    agent,
    count(*) filter (where outcome = 'declined') as declined_calls,
    count(*) filter (where outcome = 'interrupted') as interrupted_calls
from {{ ref('ctx_tool_calls') }}
where {{ in_changed_sessions() }}
group by all
