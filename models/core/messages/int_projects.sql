{{ config(materialized='ephemeral') }}

with folders as (
    select
        root_session_id,
        cwd,
        -- The session's own messages come before its subagents'.
        min((subagent_id is not null, created_at, cwd)) as first_use
    from {{ ref('int_agent_messages') }}
    where cwd is not null and {{ in_changed_sessions() }}
    group by root_session_id, cwd
),

repositories as (
    select
        folders.*,
        coalesce(
            [
                worktree.repository for worktree in sessions.worktrees
                if {{ is_within('folders.cwd', 'worktree.path') }}
            ][-1],
            folders.cwd
        ) as path
    from folders
    inner join {{ ref('int_session_facts') }} as sessions on folders.root_session_id = sessions.root_session_id
    where {{ in_changed_sessions('sessions.root_session_id') }}
),

directories as (
    select
        root_session_id,
        cwd,
        {{ without_worktree(plain_path('path')) }} as directory,
        first_value(directory) over (partition by root_session_id order by first_use) as first_directory
    from repositories
)

select
    root_session_id,
    cwd,
    -- An agent that steps into a subfolder is still working on the project where it started.
    case when {{ is_within('directory', 'first_directory') }} then first_directory else directory end as project
from directories
