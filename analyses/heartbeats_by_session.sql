-- Which sessions did heartbeats write to in the past week? Counts entries, replies included.
select
    session_id,
    count(*) as heartbeat_entries
from {{ ref('ctx_session_entries') }}
where trigger_source = 'heartbeat' and created_at >= (now() at time zone 'UTC') - interval 7 day
group by all
order by heartbeat_entries desc, session_id asc
