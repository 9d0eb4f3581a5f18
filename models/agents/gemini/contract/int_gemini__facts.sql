{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'root_session_id'}) }}

-- A subagent's `summary` is its answer, not a title.
select
    entry_id,
    root_session_id,
    title
from {{ ref('int_gemini__session_lines') }}
where title <> '' and subagent_id is null

union all by name

select
    entry_id,
    root_session_id,
    subagent_id,
    'compaction' as unlogged_call,
    created_at as stated_at
from {{ ref('int_gemini__entries') }}
where entry_type = 'compact_summary' and not is_fork_copy and {{ in_linked_sessions() }}
