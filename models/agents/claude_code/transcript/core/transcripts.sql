with per_file as (
    select
        file_path,
        min_by(session_id, entry_id) as session_id,
        count(*) as entry_count,
        min("timestamp") as first_timestamp,
        max("timestamp") as last_timestamp
    from {{ ref('entries') }}
    group by file_path
),

named as (
    select
        *,
        {{ subagent_id_of('file_path') }} as agent_id,
        nullif(regexp_extract(file_path, '.*[/\\]([^/\\]+)[/\\]subagents[/\\]', 1), '') as session_folder
    from per_file
)

select
    named.file_path,
    named.session_id,
    named.agent_id is not null as is_subagent,
    named.agent_id,
    -- A subagent has no session id of its own: its lines carry the parent's.
    case
        when named.agent_id is not null then coalesce(named.session_id, named.session_folder)
    end as parent_session_id,
    cast(named.entry_count as integer) as entry_count,
    named.first_timestamp,
    named.last_timestamp,
    files.mtime,
    files.ingested_at
from named
left join {{ ref('stg_archive__files') }} as files on named.file_path = files.file_path
