select
    entry_id,
    payload ->> '$.leafUuid' as leaf_uuid,
    payload ->> '$.summary' as summary,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'summary'
