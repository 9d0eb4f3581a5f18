select
    entry_id,
    payload ->> '$.messageId' as message_id,
    nullif(payload -> '$.snapshot', 'null') as snapshot,
    try_cast(payload ->> '$.isSnapshotUpdate' as boolean) as is_snapshot_update
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'file-history-snapshot'
