select
    entry_id,
    {{ to_utc("payload ->> '$.timestamp'") }} as "timestamp",
    try_cast(payload ->> '$.timeSavedMs' as bigint) as time_saved_ms
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'speculation-accept'
