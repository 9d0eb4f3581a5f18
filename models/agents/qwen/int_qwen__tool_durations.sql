{{ config(materialized='ephemeral') }}

-- The client times each tool in an event. Before 0.35 the event does not name the call, so the nth
-- event with some tool and arguments stands for the nth such call.
with lines as (
    select * from {{ ref('stg_qwen__lines') }}
    where kind in ('assistant', 'tool_event') and {{ in_linked_sessions() }}
),

tools as (
    select distinct
        root_session_id,
        subagent_id,
        written_at,
        unnest(tools) as tool
    from lines
),

calls as (
    select
        *,
        row_number() over (
            partition by root_session_id, subagent_id, tool.digest order by written_at, tool.tool_no, tool.id
        ) as occurrence
    from tools
),

events as (
    select
        *,
        dense_rank() over (
            partition by root_session_id, subagent_id, tool_digest order by written_at, uuid
        ) as occurrence
    from lines
    where kind = 'tool_event'
)

select
    events.root_session_id,
    coalesce(events.tool_use_id, calls.tool.id) as tool_use_id,
    events.written_at as ended_at,
    max(events.duration_ms) as duration_ms
from events
left join calls
    on events.root_session_id = calls.root_session_id
        and events.subagent_id is not distinct from calls.subagent_id
        and events.tool_digest = calls.tool.digest
        and events.occurrence = calls.occurrence
group by all
