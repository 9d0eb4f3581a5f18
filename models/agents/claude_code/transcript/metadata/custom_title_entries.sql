select
    entry_id,
    payload ->> '$.customTitle' as custom_title,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'custom-title'
