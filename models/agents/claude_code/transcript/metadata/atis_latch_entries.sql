select
    entry_id,
    payload ->> '$.atis' as atis,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'atis-latch'
