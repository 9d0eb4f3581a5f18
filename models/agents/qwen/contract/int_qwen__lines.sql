{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id as session_id,
    forked_from_id as linked_session_id,
    written_at,
    case
        when kind not in (
            'user', 'assistant', 'tool_result', 'system', 'compression', 'api_response', 'api_error', 'tool_event',
            'title', 'agent_meta'
        ) then kind
    end as unknown_type
from {{ ref('stg_qwen__lines') }}
