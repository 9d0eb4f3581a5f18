select
    entry_id,
    payload ->> '$.tag' as tag,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'tag'
