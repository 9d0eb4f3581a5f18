{{ config(materialized='tracked_view') }}

select
    entry_id,
    case when kind = 'inner_call' then 1 else 0 end as part_idx,
    root_session_id,
    tool_use_id,
    outcome,
    duration_ms,
    spawned_subagent_id
from {{ ref('int_codex__tools') }}
where kind in ('tool_output', 'inner_call')
