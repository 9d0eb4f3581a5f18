-- The times are those of all its lines, copies included: the stretch that this export speaks for.
select
    md5(root_session_id) as session_id,
    agent,
    started_at,
    ended_at
from sessionmart_internal.int_session_facts
