select last_entry_id
from ctx_sessions
where session_id = getvariable('session_id')
