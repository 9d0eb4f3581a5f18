select coalesce(string_agg(distinct search_key, ','), '') as search_keys
from sessionmart_internal.int_entries
where
    root_session_id in (
        select sessions.session_id from ctx_sessions as sessions
        where sessions.last_entry_id > getvariable('since')
    )
