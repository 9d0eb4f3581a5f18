{{ config(materialized='tracked_view') }}

select * exclude (stretch_idx, subagent_type, background_task_id, is_paid_search, search_count)
from {{ ref('int_tool_calls') }}
