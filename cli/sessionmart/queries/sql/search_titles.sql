select
    session_id,
    1 as seq,
    cast(started_at as varchar) as created_at,
    'title' as role,
    title,
    project,
    local_time(started_at) as local_time,
    null as turn_idx,
    agent,
    session_id as root_session_id
from ctx_sessions
where
    -- Any other session is called after its first prompt, which is a hit of its own.
    session_id in (
        select named.root_session_id from sessionmart_internal.int_session_facts as named
        where named.title is not null
    )
    and in_session(session_id, session_id)
    and in_project(project)
    and in_agent(agent)
    and (since_day() is null or cast(local_time(ended_at) as date) >= since_day())
    and (until_day() is null or cast(local_time(started_at) as date) <= until_day())
    and holds_words(sessionmart_internal.folded(title))
    and holds_substrings(title)
order by ended_at desc, session_id asc
