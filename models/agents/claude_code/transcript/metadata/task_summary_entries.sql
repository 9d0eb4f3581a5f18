select
    entry_id,
    payload ->> '$.summary' as summary,
    payload ->> '$.sessionId' as session_id,
    {{ to_utc("payload ->> '$.timestamp'") }} as "timestamp"
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'task-summary'
