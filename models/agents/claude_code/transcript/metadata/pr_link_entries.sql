select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    try_cast(payload ->> '$.prNumber' as integer) as pr_number,
    payload ->> '$.prUrl' as pr_url,
    payload ->> '$.prRepository' as pr_repository,
    {{ to_utc("payload ->> '$.timestamp'") }} as "timestamp"
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'pr-link'
