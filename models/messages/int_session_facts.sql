-- What is known about a session from outside its messages. Each fact names the line that brought it.
select
    transcripts.parent_session_id as root_session_id,
    metadata.entry_id,
    metadata.agent_id as subagent_id,
    metadata.agent_type as subagent_type,
    metadata.tool_use_id as spawning_tool_use_id
from {{ ref('subagent_metadata') }} as metadata
inner join {{ ref('transcripts') }} as transcripts
    on metadata.agent_id = transcripts.agent_id
        and parse_dirpath(metadata.file_path) = parse_dirpath(transcripts.file_path)

union all by name

select
    session_id as root_session_id,
    entry_id,
    worktree_session ->> '$.worktreePath' as worktree_path,
    worktree_session ->> '$.originalCwd' as repository_path
from {{ ref('worktree_state_entries') }}

union all by name

select
    session_id as root_session_id,
    last_entry_id as entry_id,
    session_trigger
from {{ ref('stg_openclaw__session_keys') }}
