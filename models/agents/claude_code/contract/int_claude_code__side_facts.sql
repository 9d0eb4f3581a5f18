{{ config(materialized='tracked_view') }}

-- A subagent's metadata names no session: the transcript beside it does.
with subagent_files as (
    select distinct
        root_session_id,
        subagent_id,
        file_path
    from {{ ref('stg_claude_code__parsed') }}
    where subagent_id is not null and has_envelope
)

select
    files.* exclude (files.folder, files.cowork_session_id),
    coalesce(files.cowork_session_id, subagent_files.root_session_id) as root_session_id
from {{ ref('stg_claude_code__side_files') }} as files
left join subagent_files
    on files.subagent_id = subagent_files.subagent_id
        and files.folder = parse_dirpath(subagent_files.file_path)
