select
    entry_id,
    payload ->> '$.leafUuid' as leaf_uuid,
    payload ->> '$.lastPrompt' as last_prompt,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'last-prompt'
