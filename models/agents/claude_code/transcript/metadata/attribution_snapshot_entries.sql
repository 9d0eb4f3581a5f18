select
    entry_id,
    payload ->> '$.messageId' as message_id,
    payload ->> '$.surface' as surface,
    nullif(payload -> '$.fileStates', 'null') as file_states,
    try_cast(payload ->> '$.promptCount' as integer) as prompt_count,
    try_cast(payload ->> '$.promptCountAtLastCommit' as integer) as prompt_count_at_last_commit,
    try_cast(payload ->> '$.permissionPromptCount' as integer) as permission_prompt_count,
    try_cast(payload ->> '$.permissionPromptCountAtLastCommit' as integer)
        as permission_prompt_count_at_last_commit,
    try_cast(payload ->> '$.escapeCount' as integer) as escape_count,
    try_cast(payload ->> '$.escapeCountAtLastCommit' as integer) as escape_count_at_last_commit
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'attribution-snapshot'
