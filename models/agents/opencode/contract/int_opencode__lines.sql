{{ config(meta={'refresh': 'new_lines'}) }}

with lines as (
    select * from {{ ref('stg_opencode__lines') }}
    where {{ in_new_lines() }}
),

-- A fork does not name its source, but its copies keep their times.
first_holders as (
    select
        created_at,
        arg_min(session_id, entry_id) as session_id
    from {{ ref('stg_opencode__lines') }}
    where kind = 'message' and created_at in (select lines.created_at from lines)
    group by created_at
),

-- A project belongs to no session, but a change of its path is news to those that landed before it.
moved_projects as (
    select
        entry_id,
        project_id
    from {{ ref('stg_opencode__lines') }}
    where kind = 'project'
    qualify directory is distinct from lag(directory) over (partition by project_id order by entry_id)
),

project_sessions as (
    select distinct
        moved_projects.entry_id,
        sessions.session_id
    from moved_projects
    inner join {{ ref('stg_opencode__lines') }} as sessions
        on moved_projects.project_id = sessions.project_id and moved_projects.entry_id > sessions.entry_id
    where sessions.kind = 'session'
)

select
    lines.entry_id,
    lines.session_id,
    case lines.kind
        when 'session' then lines.parent_session_id
        when 'message' then nullif(first_holders.session_id, lines.session_id)
        when 'project' then project_sessions.session_id
    end as linked_session_id,
    lines.kind = 'project' as is_shared,
    -- Not the time of the last change, which a migration overwrites.
    case when lines.kind in ('session', 'message') then lines.created_at end as written_at,
    case
        when lines.kind = 'session_part' then lines.kind
        when lines.type not in (
                'user', 'assistant', 'compaction', 'system', 'synthetic', 'shell', 'idle',
                'text', 'reasoning', 'tool', 'file', 'step-start', 'step-finish', 'snapshot', 'patch',
                'agent', 'subtask', 'retry'
            ) and not ends_with(lines.type, '-switched') then lines.type
    end as unknown_type
from lines
left join first_holders on lines.created_at = first_holders.created_at
left join project_sessions on lines.entry_id = project_sessions.entry_id
