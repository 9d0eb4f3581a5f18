-- Each record of the archive reaches its agent's lines, unless it was rejected.
select records.entry_id
from {{ ref('stg_archive__records') }} as records
anti join {{ ref('int_agent_lines') }} as lines
    on records.entry_id = lines.entry_id and {{ in_new_lines('lines.entry_id') }}
where
    records.reject_reason is null
    -- An index of sessions can hold entries that name none.
    and records.file_format <> 'openclaw_session_keys'
    and {{ in_new_lines('records.entry_id') }}
