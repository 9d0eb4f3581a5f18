select
    entry_id,
    payload ->> '$.agentId' as agent_id,
    payload ->> '$.parentSessionId' as parent_session_id,
    payload ->> '$.parentLastUuid' as parent_last_uuid,
    try_cast(payload ->> '$.contextLength' as bigint) as context_length
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'fork-context-ref'
