select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    payload ->> '$.collapseId' as collapse_id,
    payload ->> '$.summaryUuid' as summary_uuid,
    payload ->> '$.summaryContent' as summary_content,
    payload ->> '$.summary' as summary,
    payload ->> '$.firstArchivedUuid' as first_archived_uuid,
    payload ->> '$.lastArchivedUuid' as last_archived_uuid
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'marble-origami-commit'
