{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'session_id'}) }}

with recursive lines as (
    select * from {{ ref('stg_opencode__lines') }}
    where session_id is not null and {{ in_linked_sessions('session_id') }}
),

-- The latest version of the session's own record. Its messages can land before any has.
sessions as (
    select
        session_id,
        min(file_path) filter (where kind = 'message') as file_path,
        first(
            {
                'entry_id': entry_id,
                'parent_id': parent_session_id,
                'project_id': project_id,
                'title': title,
                'directory': directory, 'client_version': client_version, 'created_at': created_at
            }
            order by updated_at desc nulls last, entry_id desc
        ) filter (where kind = 'session') as latest
    from lines
    group by session_id
),

ancestors as (
    select
        session_id,
        [session_id] as lineage
    from sessions
    union all
    select
        ancestors.session_id,
        list_append(ancestors.lineage, sessions.latest.parent_id) as lineage
    from ancestors
    inner join sessions on ancestors.lineage[-1] = sessions.session_id
    where not list_contains(ancestors.lineage, sessions.latest.parent_id)
),

roots as (
    select
        session_id,
        arg_max(lineage[-1], len(lineage)) as root_session_id
    from ancestors
    group by session_id
),

projects as (
    select
        project_id,
        arg_max(directory, entry_id) as repository_path
    from {{ ref('stg_opencode__lines') }}
    -- Sessions outside any repository share a project whose path is the root of the disk.
    where kind = 'project' and project_id <> 'global'
    group by project_id
)

select
    sessions.session_id,
    roots.root_session_id,
    nullif(sessions.session_id, roots.root_session_id) as subagent_id,
    sessions.file_path,
    sessions.latest.entry_id,
    sessions.latest.title,
    sessions.latest.directory,
    sessions.latest.created_at,
    try_cast(regexp_extract_all(sessions.latest.client_version, '\d+') as integer[]) as client_version,
    projects.repository_path
from sessions
inner join roots on sessions.session_id = roots.session_id
left join projects on sessions.latest.project_id = projects.project_id
