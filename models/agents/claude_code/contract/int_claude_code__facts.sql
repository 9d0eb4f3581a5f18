{{ config(materialized='tracked_view') }}

with lines as (
    select
        entry_id,
        root_session_id,
        written_at as stated_at,
        title,
        custom_title,
        worktree_path,
        repository_path,
        pr_number,
        pr_repository,
        client_cost_usd,
        nullif(session_kind = 'bg', false) as is_continuation,
        case
            when forked_from_uuid is not null then null
            when title is not null then 'title'
            when subtype = 'away_summary' then 'recap'
            when subtype = 'compact_boundary' then 'compaction'
        end as unlogged_call
    from {{ ref('stg_claude_code__parsed') }}
    where not has_envelope or entry_type = 'system' or session_kind = 'bg'
)

select * from lines
union all by name
select
    entry_id,
    continued_in_session_id as root_session_id,
    true as is_continuation
from {{ ref('stg_claude_code__parsed') }}
where continued_in_session_id is not null
union all by name
select
    entry_id,
    root_session_id,
    subagent_id,
    written_at as stated_at,
    added_chars
from {{ ref('stg_claude_code__parsed') }}
where added_chars is not null
union all by name
select * from {{ ref('int_claude_code__side_facts') }}
