{{ config(materialized='tracked_view') }}

-- A subagent's `summary` is its answer, not a title.
with titles as (
    select
        lines.entry_id,
        lines.file_path,
        lines.title,
        sessions.session_id as root_session_id
    from {{ ref('stg_gemini__lines') }} as lines
    inner join {{ ref('int_gemini__lines') }} as sessions on lines.entry_id = sessions.entry_id
    where lines.title <> ''
        and lines.file_path not in (
            select subagents.file_path from {{ ref('stg_gemini__lines') }} as subagents
            where subagents.subagent_id is not null
        )
)

select
    entry_id,
    root_session_id,
    title
from titles
union all by name
select
    min(entry_id) as entry_id,
    root_session_id,
    subagent_id,
    'compaction' as unlogged_call,
    created_at as stated_at
from {{ ref('int_gemini__entries') }}
where entry_type = 'compact_summary' and not is_fork_copy
group by root_session_id, subagent_id, created_at
