{{ config(materialized='tracked_view') }}

select
    entry_id,
    part_idx,
    root_session_id,
    result.id as tool_use_id,
    result.outcome,
    date_diff('millisecond', result.started_at, result.ended_at) as duration_ms,
    {{ session_key('result.subagent_id') }} as spawned_subagent_id,
    result.diff.additions as lines_added,
    result.diff.deletions as lines_removed
from {{ ref('int_opencode__entries') }}
where result is not null
