{{ config(materialized='tracked_view') }}

-- Older gateways wrap what a person typed in framing. Text that came with ingress fields has none.
with prompts as (
    select
        entry_id,
        provenance,
        coalesce(json_type(channel_fields, '$.ingress') = 'OBJECT', false) as has_ingress,
        case when has_ingress then prompt else {{ without_framing('prompt') }} end as clean_text,
        {{ framing_block('prompt', 'Sender') }} as sender_block,
        {{ framing_block('prompt', 'Conversation info') }} as conversation_block,
        {{ first_text('channel_fields', ['ingress.trusted.senderId', 'senderId']) }} as stated_sender_id,
        {{ first_text('channel_fields', [
            'senderName', 'ingress.untrusted.sender.name', 'ingress.untrusted.sender.label', 'senderUsername',
            'ingress.untrusted.sender.username', 'ingress.untrusted.sender'
        ]) }} as stated_sender,
        {{ first_text('channel_fields', ['ingress.trusted.trigger', 'ingress.trigger']) }} as stated_trigger,
        -- Anyone can type a block that looks like framing, so it names the sender only where no field does.
        not has_ingress and coalesce(stated_sender_id, stated_sender) is null as trusts_framing
    from {{ ref('stg_openclaw__lines') }}
    where kind = 'user'
)

select
    entry_id,
    clean_text,
    case
        when not trusts_framing then stated_sender
        else coalesce(
                {{ first_text('sender_block', ['name', 'label', 'username', 'tag']) }},
                {{ first_text('conversation_block', ['sender.name', 'sender.username', 'sender']) }}
            )
    end as sender_display,
    case
        when not trusts_framing then stated_sender_id
        else coalesce(
                {{ first_text('sender_block', ['id']) }},
                {{ first_text('conversation_block', ['sender_id', 'sender.id']) }}
            )
    end as sender_id_raw,
    case
        when stated_trigger in ('user', 'heartbeat', 'cron', 'subagent', 'acp') then stated_trigger
        when provenance = 'external_user' then 'user'
        when regexp_matches(clean_text, '^(Read HEARTBEAT\.md|\[OpenClaw heartbeat poll\])') then 'heartbeat'
        when regexp_matches(clean_text, '^\[(cron:|OpenClaw cron wake\])') then 'cron'
        when starts_with(clean_text, 'A scheduled reminder has been triggered') then 'cron'
        when starts_with(clean_text, '[Subagent Context]') then 'subagent'
        when
            provenance in ('inter_session', 'internal_system')
            or regexp_matches(clean_text, '^\[(OpenClaw exec completion|Inter-session message)\]')
            or regexp_matches(clean_text, '^(Pre-compaction memory flush|A new session was started via)')
            then 'notification'
    end as line_trigger
from prompts
