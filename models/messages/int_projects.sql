with messages as (
    select
        root_session_id,
        cwd,
        -- The session's own messages come before its subagents'.
        min((subagent_id is not null, created_at, cwd)) as first_use
    from {{ ref('int_message_lines') }}
    where cwd is not null and {{ in_changed_sessions() }}
    group by root_session_id, cwd
),

repositories as (
    select
        messages.root_session_id,
        messages.cwd,
        messages.first_use,
        coalesce(arg_max(facts.repository_path, facts.entry_id), messages.cwd) as path
    from messages
    left join {{ ref('int_session_facts') }} as facts
        on messages.root_session_id = facts.root_session_id
            and {{ is_within('messages.cwd', 'facts.worktree_path') }}
    group by messages.root_session_id, messages.cwd, messages.first_use
),

directories as (
    select
        root_session_id,
        cwd,
        {{ without_worktree('path') }} as directory,
        first_value(directory) over (partition by root_session_id order by first_use) as first_directory
    from repositories
)

select
    root_session_id,
    cwd,
    -- An agent that steps into a subfolder is still working on the project where it started.
    if({{ is_within('directory', 'first_directory') }}, first_directory, directory) as project
from directories
