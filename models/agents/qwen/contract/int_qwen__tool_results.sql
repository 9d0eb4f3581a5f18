{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    coalesce(tool_use_id, '') as tool_use_id,
    outcome,
    duration_ms,
    lines_added,
    lines_removed
from {{ ref('int_qwen__entries') }}
where role = 'toolResult'
