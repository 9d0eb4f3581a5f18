-- How large is the average turn, in sessions that were active in the past 30 days?
with active_sessions as (
    select session_id
    from {{ ref('ctx_session_entries') }}
    group by all
    having max(created_at) >= (now() at time zone 'UTC') - interval 30 day
)

select avg(turns.total_input_tokens + turns.total_output_tokens) as mean_tokens
from {{ ref('ctx_turns') }} as turns
inner join active_sessions on turns.session_id = active_sessions.session_id
