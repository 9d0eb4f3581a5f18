{{ config(meta={
    'refresh': 'linked_sessions', 'session_column': 'root_session_id', 'compress': ['clean_text']
}) }}

with events as (
    select * from {{ ref('int_copilot__events') }}
    where {{ in_linked_sessions('session_id') }}
),

billed_events as (
    select distinct
        family_id,
        event_key
    from {{ ref('int_copilot__billed_calls') }}
    where {{ in_linked_sessions('session_id') }}
),

-- A row of the store takes its place in the conversation after the last event before it.
places as (
    select
        session_id,
        written_at,
        arg_max({ 'file_path': file_path, 'entry_id': entry_id }, entry_id) as place
    from events
    where is_first_in_session and kind in ('prompt', 'automatic', 'notification', 'reply', 'tool_result')
    group by all
),

messages as (
    select
        events.*,
        events.kind in ('record', 'stored_call', 'shutdown') as is_usage,
        case when events.kind = 'stored_call' then places.place end as place
    from events
    left join billed_events
        on events.family_id = billed_events.family_id and events.event_key = billed_events.event_key
    asof left join places on events.session_id = places.session_id and events.written_at >= places.written_at
    where billed_events.event_key is not null or events.kind in (
            'prompt', 'automatic', 'notification', 'meta', 'shell', 'command_output', 'reply', 'tool_result'
        )
)

select
    entry_id,
    session_id as root_session_id,
    agent_id as subagent_id,
    coalesce(place.file_path, file_path) as file_path,
    place.entry_id as position,
    {{ message_key('copilot', 'event_key') }} as message_key,
    case
        when is_usage or kind = 'reply' then 'assistant' when kind = 'tool_result' then 'toolResult' else
            'user'
    end
        as role,
    case
        when is_usage then 'usage'
        when kind in ('prompt', 'reply', 'tool_result') then 'message'
        when kind = 'compaction' then 'compact_summary'
        else kind
    end as entry_type,
    written_at as created_at,
    kind in ('prompt', 'automatic') or (kind = 'notification' and finds_model_idle) as opens_stretch,
    case when kind = 'prompt' then 'user' when opens_stretch then 'notification' end as line_trigger,
    is_copy as is_fork_copy,
    kind = 'reply' as is_reply,
    model,
    cwd,
    git_branch,
    prompt as clean_text
from messages
