{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'root_session_id', 'compress': ['text']}) }}

with matched_calls as (
    select * from {{ ref('int_qwen__matched_calls') }}
),

-- An event that no reply repeats is a call of its own. A fork keeps the uuids, so a match in any copy counts.
lines as (
    select * from {{ ref('stg_qwen__lines') }}
    where {{ in_linked_sessions() }}
        and (
            kind in ('user', 'assistant', 'tool_result', 'compression')
            or (kind = 'api_response' and uuid not in (select matched_calls.event_uuid from matched_calls))
        )
        and (kind <> 'api_response' or tokens is not null)
),

-- A subagent's reply is a line with the usage, then a line for each tool call.
openings as (
    select
        *,
        kind = 'assistant' and is_sidechain and tokens is null
        and lag(kind, 1, '') over (partition by root_session_id, file_path order by entry_id) = 'assistant'
            as continues_reply
    from lines
),

messages as (
    select
        *,
        last_value(case when not continues_reply then uuid end ignore nulls) over (
            partition by root_session_id, file_path order by entry_id
        ) as message_uuid
    from openings
),

-- Events have a file of their own. Each takes its place after the message before it, and so in that turn.
spoken as (
    select
        root_session_id,
        coalesce(subagent_id, '') as speaker,
        written_at,
        max(entry_id) as entry_id,
        arg_max(file_path, entry_id) as file_path
    from lines
    where kind <> 'api_response'
    group by all
),

event_places as (
    select
        events.entry_id,
        spoken.file_path,
        2 * spoken.entry_id + 1 as position
    from lines as events
    asof inner join spoken
        on events.root_session_id = spoken.root_session_id
            and coalesce(events.subagent_id, '') = spoken.speaker
            and events.written_at >= spoken.written_at
    where events.kind = 'api_response'
),

subagents as (
    select
        root_session_id,
        subagent_id,
        arg_max(model, entry_id) as model
    from {{ ref('stg_qwen__lines') }}
    where kind = 'agent_meta' and {{ in_linked_sessions() }}
    group by all
)

select
    messages.entry_id,
    messages.root_session_id,
    messages.subagent_id,
    coalesce(event_places.file_path, messages.file_path) as file_path,
    coalesce(event_places.position, 2 * messages.entry_id) as position,
    {{ message_key('qwen', 'messages.message_uuid') }} as message_key,
    case messages.kind
        when 'tool_result' then 'toolResult'
        when 'assistant' then 'assistant'
        when 'api_response' then 'assistant'
        else 'user'
    end as role,
    case
        when messages.kind = 'api_response' then 'usage'
        when messages.kind = 'compression' then 'compact_summary'
        when messages.kind <> 'user' or messages.is_sidechain then 'message'
        when messages.subtype = 'notification' then 'notification'
        when messages.subtype = 'cron' or messages.provenance <> 'real_user' then 'automatic'
        else 'message'
    end as entry_type,
    messages.written_at as created_at,
    messages.kind = 'user' as opens_stretch,
    case
        when messages.subtype = 'cron' then 'cron'
        when entry_type in ('notification', 'automatic') then 'notification'
    end as line_trigger,
    messages.is_sidechain,
    messages.is_fork_copy,
    messages.kind = 'assistant' as is_reply,
    messages.kind = 'assistant' and messages.is_sidechain as is_partial,
    not messages.continues_reply as is_final,
    messages.cwd,
    messages.git_branch,
    messages.subagent_type,
    messages.text,
    coalesce(matched_calls.model, messages.model, subagents.model) as model,
    messages.tokens,
    case
        when messages.is_compression_call then 'compaction'
        when messages.kind = 'api_response' and messages.subagent_id is null then 'side'
    end as call_type,
    messages.tools,
    messages.tool_use_id,
    messages.outcome,
    case when messages.kind = 'tool_result' then coalesce(messages.duration_ms, durations.duration_ms) end
        as duration_ms,
    messages.lines_added,
    messages.lines_removed
from messages
left join matched_calls
    on messages.root_session_id = matched_calls.root_session_id and messages.uuid = matched_calls.reply_uuid
left join event_places on messages.entry_id = event_places.entry_id
left join subagents
    on messages.root_session_id = subagents.root_session_id and messages.subagent_id = subagents.subagent_id
asof left join {{ ref('int_qwen__tool_durations') }} as durations
    on messages.root_session_id = durations.root_session_id
        and messages.tool_use_id = durations.tool_use_id
        and messages.written_at >= durations.ended_at
