select root_session_id as session_id
from sessionmart_internal.int_sessions
where starts_with(root_session_id, getvariable('prefix'))
order by all
