select
    entry_id,
    payload ->> '$.agentName' as agent_name,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'agent-name'
