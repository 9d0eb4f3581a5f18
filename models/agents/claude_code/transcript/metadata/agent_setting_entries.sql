select
    entry_id,
    payload ->> '$.agentSetting' as agent_setting,
    payload ->> '$.sessionId' as session_id
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'agent-setting'
