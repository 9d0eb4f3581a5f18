select
    entry_id,
    file_path,
    {{ subagent_id_of('file_path') }} as agent_id,
    payload ->> '$.agentType' as agent_type,
    payload ->> '$.description' as description,
    payload ->> '$.toolUseId' as tool_use_id,
    try_cast(payload ->> '$.spawnDepth' as integer) as spawn_depth,
    payload ->> '$.parentAgentId' as parent_agent_id,
    payload ->> '$.name' as agent_name,
    payload ->> '$.model' as model,
    try_cast(payload ->> '$.isFork' as boolean) as is_fork,
    payload ->> '$.worktreePath' as worktree_path,
    payload ->> '$.worktreeBranch' as worktree_branch,
    payload ->> '$.workflowPhase' as workflow_phase
from {{ ref('stg_archive__lines') }}
where file_format = 'claude_code_agent_meta' and line_type = 'agent-meta'
