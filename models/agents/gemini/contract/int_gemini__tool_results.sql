{{ config(materialized='tracked_view') }}

select
    entry_id,
    part_idx,
    root_session_id,
    result.id as tool_use_id,
    result.outcome,
    result.subagent_id as spawned_subagent_id,
    result.lines_added,
    result.lines_removed
from {{ ref('int_gemini__entries') }}
where result is not null
