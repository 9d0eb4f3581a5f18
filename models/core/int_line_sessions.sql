{{ config(materialized='tracked_view') }}

with roots as (
    select
        subagent_id,
        root_session_id
    from {{ ref('int_agent_messages') }}
    where subagent_id is not null
    union
    select
        subagent_id,
        root_session_id
    from {{ ref('int_agent_facts') }}
    where subagent_id is not null
),

-- Where a subagent is a session of the agent's own, its lines go with the session at the top.
stated as (
    select
        lines.entry_id,
        coalesce(roots.root_session_id, lines.session_id) as root_session_id,
        lines.written_at,
        lines.is_shared
    from {{ ref('int_agent_lines') }} as lines
    left join roots on lines.session_id = roots.subagent_id
),

records as (
    select
        records.entry_id,
        records.file_path,
        stated.root_session_id,
        stated.written_at,
        case when stated.written_at is not null then stated.root_session_id end as dated_session_id
    from {{ ref('stg_archive__records') }} as records
    left join stated on records.entry_id = stated.entry_id
    where stated.is_shared is not true
)

-- A line that names no session goes with its neighbours, and a file without any is a session by its name.
select
    entry_id,
    coalesce(
        root_session_id,
        last_value(dated_session_id ignore nulls) over (same_file order by entry_id, dated_session_id),
        arg_min(dated_session_id, entry_id) over same_file,
        arg_max(root_session_id, entry_id) over same_file,
        nullif(regexp_extract(file_path, '([^/\\]+)[/\\]subagents[/\\]', 1), ''),
        split_part(parse_filename(file_path), '.', 1)
    ) as root_session_id,
    written_at
from records
window same_file as (partition by file_path)
