select
    entry_id,
    payload ->> '$.messageId' as message_id,
    payload ->> '$.snapshotMessageId' as snapshot_message_id,
    payload ->> '$.trackingPath' as tracking_path,
    payload ->> '$.backup.backupFileName' as backup_file_name,
    try_cast(payload ->> '$.backup.version' as integer) as backup_version,
    {{ to_utc("payload ->> '$.backup.backupTime'") }} as backup_time,
    payload ->> '$.backup.realParentDir' as real_parent_dir,
    {{ to_utc("payload ->> '$.timestamp'") }} as "timestamp"
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'file-history-delta'
