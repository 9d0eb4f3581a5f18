select
    entry_id,
    try_cast(payload ->> '$.v' as integer) as state_version,
    payload ->> '$.sessionId' as session_id,
    nullif(payload -> '$.artifacts', 'null') as artifacts
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'artifact-comment-monitor'
