select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    payload ->> '$.path' as path,
    payload ->> '$.frameUrl' as frame_url,
    payload ->> '$.title' as title,
    try_cast(payload ->> '$.artifactCount' as integer) as artifact_count,
    {{ to_utc("payload ->> '$.timestamp'") }} as "timestamp"
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'frame-link'
