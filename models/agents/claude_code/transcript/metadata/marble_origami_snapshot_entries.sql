select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    nullif(payload -> '$.staged', 'null') as staged,
    try_cast(payload ->> '$.armed' as boolean) as armed,
    try_cast(payload ->> '$.lastSpawnTokens' as bigint) as last_spawn_tokens
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'marble-origami-snapshot'
