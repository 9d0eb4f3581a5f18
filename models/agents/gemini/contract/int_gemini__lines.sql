{{ config(meta={'refresh': 'new_lines'}) }}

with lines as (
    select * from {{ ref('stg_gemini__lines') }}
    where {{ in_new_lines() }}
),

headers as (
    select * from {{ ref('stg_gemini__lines') }}
    where kind = 'header'
)

select
    lines.entry_id,
    -- Only a file whose header is damaged has none.
    coalesce(headers.root_session_id, {{ session_key('lines.file_stem') }}) as session_id,
    lines.written_at,
    case
        when
            lines.kind not in ('header', 'change', 'user', 'gemini', 'info', 'warning', 'error')
            then lines.kind
    end as unknown_type
from lines
asof left join headers on lines.file_path = headers.file_path and lines.entry_id >= headers.entry_id
where lines.kind <> 'project'

union all by name

-- A project's path belongs to no session, but is news to those that landed before it.
select distinct
    projects.entry_id,
    headers.root_session_id as linked_session_id,
    true as is_shared
from lines as projects
left join headers
    on projects.entry_id > headers.entry_id
        and (projects.project_hash = headers.project_hash or projects.project_folder = headers.project_folder)
where projects.kind = 'project'
