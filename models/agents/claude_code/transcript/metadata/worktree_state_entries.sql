select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    nullif(payload -> '$.worktreeSession', 'null') as worktree_session
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'worktree-state'
