{{ config(materialized='ephemeral') }}

-- A reply's usage is written twice, on the reply and as an event, with no id to join on. Within a session,
-- the nth reply with some counts is the call of the nth event with those counts.
with usages as (
    select
        root_session_id,
        kind,
        uuid,
        -- Copies of a line can disagree.
        max({ 'input': tokens.input, 'cached': tokens.cached, 'output': tokens.output }) as counts,
        min(written_at) as written_at,
        min(model) as model
    from {{ ref('stg_qwen__lines') }}
    where kind in ('assistant', 'api_response') and tokens is not null and {{ in_linked_sessions() }}
    group by all
),

numbered as (
    select
        *,
        row_number() over (partition by root_session_id, kind, counts order by written_at, uuid) as occurrence
    from usages
)

select
    replies.root_session_id,
    replies.uuid as reply_uuid,
    events.uuid as event_uuid,
    events.model
from numbered as replies
inner join numbered as events
    on replies.root_session_id = events.root_session_id
        and replies.counts = events.counts
        and replies.occurrence = events.occurrence
where replies.kind = 'assistant' and events.kind = 'api_response'
