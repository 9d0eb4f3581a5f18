-- Format 1 may have billed these replies under other ids, or more than once. A fleet knows them by time.
with doubtful_replies as (
    select
        root_session_id,
        list_sort(list(distinct created_at)) as reply_times
    from sessionmart_internal.int_agent_messages
    where role = 'assistant' and (variant is not null or is_fork_copy)
    group by root_session_id
)

-- The start and end are those of all its lines, copies included.
select
    md5(sessions.root_session_id) as session_id,
    sessions.agent,
    sessions.started_at,
    sessions.ended_at,
    doubtful_replies.reply_times
from sessionmart_internal.int_session_facts as sessions
left join doubtful_replies on sessions.root_session_id = doubtful_replies.root_session_id
