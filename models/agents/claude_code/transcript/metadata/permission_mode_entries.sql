select
    entry_id,
    payload ->> '$.permissionMode' as permission_mode,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'permission-mode'
