select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    nullif(payload -> '$.replacements', 'null') as replacements,
    payload ->> '$.agentId' as agent_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'content-replacement'
