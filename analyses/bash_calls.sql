-- How many shell calls were made in sessions that were active in the past 30 days?
with active_sessions as (
    select session_id
    from {{ ref('ctx_session_entries') }}
    group by all
    having max(created_at) >= (now() at time zone 'UTC') - interval 30 day
)

select count(*) as bash_calls
from {{ ref('ctx_tool_calls') }} as tool_calls
inner join active_sessions on tool_calls.session_id = active_sessions.session_id
-- Claude Code writes Bash, and pi writes bash.
where lower(tool_calls.tool_name) = 'bash'
