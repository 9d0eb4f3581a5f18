select
    md5(root_session_id) as session_id,
    agent,
    started_at,
    ended_at
from sessionmart_internal.int_sessions
