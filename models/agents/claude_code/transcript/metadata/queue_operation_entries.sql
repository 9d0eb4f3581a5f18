select
    entry_id,
    payload ->> '$.operation' as operation,
    {{ to_utc("payload ->> '$.timestamp'") }} as "timestamp",
    payload ->> '$.sessionId' as session_id,
    payload ->> '$.content' as content
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'queue-operation'
