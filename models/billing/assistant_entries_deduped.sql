select *
from {{ ref('assistant_entries') }}
where entry_id in (
    select credited.entry_id
    from {{ ref('int_credited_lines') }} as credited
    where credited.is_counted and {{ in_changed_sessions('credited.root_session_id') }}
)
