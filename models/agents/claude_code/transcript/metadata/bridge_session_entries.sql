select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    payload ->> '$.bridgeSessionId' as bridge_session_id,
    try_cast(payload ->> '$.lastSequenceNum' as bigint) as last_sequence_num,
    payload ->> '$.ownerAccountUuid' as owner_account_uuid,
    payload ->> '$.ownerOrganizationUuid' as owner_organization_uuid
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'bridge-session'
