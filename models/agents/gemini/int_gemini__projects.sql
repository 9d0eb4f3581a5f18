{{ config(materialized='ephemeral') }}

-- A session names its project only by a hash of the path. These are the ways back to the path, best first.
with lines as (
    select * from {{ ref('int_gemini__session_lines') }}
),

projects as (
    select * from {{ ref('stg_gemini__lines') }}
    where kind = 'project'
),

headers as (
    select distinct
        root_session_id,
        project_hash,
        project_folder
    from lines
    where kind = 'header'
),

tool_paths as (
    select distinct
        root_session_id,
        unnest(flatten([[tool.arguments.path, tool.reported_path] for tool in tools])) as path
    from lines
),

folders_above as (
    select
        root_session_id,
        unnest(
            [path[:cut] for cut in range(1, least(length(path), 300) + 1) if path[cut + 1] in ('/', '\', '')]
        ) as path
    from tool_paths
),

candidates as (
    select
        headers.root_session_id,
        1 as preference,
        projects.project_root as path
    from headers
    inner join projects on headers.project_hash = projects.project_hash
    union all
    select
        headers.root_session_id,
        2 as preference,
        folders_above.path
    from headers
    inner join folders_above
        on headers.root_session_id = folders_above.root_session_id
            and headers.project_hash = sha256(folders_above.path)
    union all
    select
        headers.root_session_id,
        3 as preference,
        projects.project_root as path
    from headers
    inner join projects on headers.project_folder = projects.project_folder
    where projects.project_folder <> ''
    union all
    select
        root_session_id,
        4 as preference,
        workspace as path
    from lines
    where workspace is not null
)

select
    root_session_id,
    first(path order by preference, path) as cwd
from candidates
group by root_session_id
