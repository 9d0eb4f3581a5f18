{{ config(meta={'refresh': 'new_lines'}) }}

with lines as (
    select * from {{ ref('stg_qwen__lines') }}
    where {{ in_new_lines() }}
),

-- Whether an event is a call of its own depends on every session that holds a copy of it.
first_holders as (
    select
        uuid,
        arg_min(root_session_id, entry_id) as session_id
    from {{ ref('stg_qwen__lines') }}
    where kind = 'api_response' and uuid in (select lines.uuid from lines)
    group by uuid
)

select
    lines.entry_id,
    lines.root_session_id as session_id,
    nullif(first_holders.session_id, lines.root_session_id) as linked_session_id,
    lines.written_at,
    case
        when lines.kind not in (
                'user', 'assistant', 'tool_result', 'system', 'compression',
                'api_response', 'api_error', 'tool_event', 'title', 'agent_meta'
            ) then lines.kind
    end as unknown_type
from lines
left join first_holders on lines.uuid = first_holders.uuid
