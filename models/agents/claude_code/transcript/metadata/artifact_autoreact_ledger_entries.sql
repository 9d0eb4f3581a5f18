select
    entry_id,
    try_cast(payload ->> '$.v' as integer) as ledger_version,
    payload ->> '$.sessionId' as session_id,
    payload ->> '$.accountUuid' as account_uuid,
    nullif(payload -> '$.artifacts', 'null') as artifacts
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'artifact-autoreact-ledger'
