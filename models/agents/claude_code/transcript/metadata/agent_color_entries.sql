select
    entry_id,
    payload ->> '$.agentColor' as agent_color,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'agent-color'
