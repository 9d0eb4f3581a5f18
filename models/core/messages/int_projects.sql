{{ config(materialized='ephemeral') }}

with folders as (
    select
        root_session_id,
        cwd,
        -- The session's own messages come before its subagents'.
        min((cwd is null, subagent_id is not null, created_at, cwd)) as first_use
    from {{ ref('int_agent_messages') }}
    where {{ in_changed_sessions() }}
    group by root_session_id, cwd
),

repositories as (
    select
        folders.*,
        sessions.project_path,
        coalesce(
            [
                worktree.repository for worktree in sessions.worktrees
                if {{ is_within('folders.cwd', 'worktree.path') }}
            ][-1],
            folders.cwd
        ) as path
    from folders
    inner join
        {{ ref('int_session_facts') }} as sessions
        on folders.root_session_id = sessions.root_session_id
    where {{ in_changed_sessions('sessions.root_session_id') }}
),

directories as (
    select
        root_session_id,
        cwd,
        project_path,
        {{ without_worktree(plain_path('path')) }} as directory,
        first_value(directory) over (partition by root_session_id order by first_use) as first_directory
    from repositories
),

projects as (
    select
        root_session_id,
        cwd,
        case
            when project_path is not null then {{ without_worktree(plain_path('project_path')) }}
            -- An agent that steps into a subfolder is still working on the project where it started.
            when {{ is_within('directory', 'first_directory') }} then first_directory
            else directory
        end as path
    from directories
)

select
    projects.root_session_id,
    projects.cwd,
    coalesce(arg_min(own_names.project, own_names.row_no), projects.path, 'unknown') as project
from projects
left join {{ ref('int_project_names') }} as own_names
    on
        lower(replace(projects.path, '\', '/')) || '/' like own_names.like_pattern escape '\'
        or lower(replace(projects.cwd, '\', '/')) || '/' like own_names.like_pattern escape '\'
group by projects.root_session_id, projects.cwd, projects.path
