{{ config(materialized='tracked_view') }}

select
    * exclude (
        text, model, tokens, call_type, tools, tool_use_id, outcome, duration_ms, lines_added, lines_removed
    ),
    case when entry_type = 'message' then text end as clean_text
from {{ ref('int_qwen__entries') }}
