select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    payload ->> '$.continuedInSessionId' as continued_in_session_id,
    {{ to_utc("payload ->> '$.timestamp'") }} as "timestamp"
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'continued-in'
