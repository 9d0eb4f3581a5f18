select distinct session_id
from sessionmart_internal.int_entries
where
    session_id <> root_session_id
    and starts_with(root_session_id, getvariable('parent'))
    and contains(session_id, ':subagent:' || getvariable('prefix'))
order by all
