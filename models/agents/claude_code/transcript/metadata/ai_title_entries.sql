select
    entry_id,
    payload ->> '$.aiTitle' as ai_title,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'ai-title'
