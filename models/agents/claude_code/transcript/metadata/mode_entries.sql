select
    entry_id,
    payload ->> '$.mode' as mode,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'mode'
