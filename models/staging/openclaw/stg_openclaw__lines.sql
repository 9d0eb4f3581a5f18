with parsed as (
    select
        entry_id,
        file_path,
        line_no,
        line_type,
        payload,
        json_transform(
            payload,
            '{
                "id": "varchar", "timestamp": "varchar", "cwd": "varchar", "parentSession": "varchar",
                "provider": "varchar", "modelId": "varchar", "summary": "varchar", "usage": "json",
                "data": {"provider": "varchar", "modelId": "varchar"},
                "message": {
                    "role": "varchar", "timestamp": "varchar", "stopReason": "varchar", "usage": "json",
                    "provider": "varchar", "model": "varchar", "modelId": "varchar",
                    "content": [{"type": "varchar", "text": "varchar", "id": "varchar"}],
                    "toolCallId": "varchar", "isError": "boolean", "command": "varchar",
                    "provenance": {"kind": "varchar"}, "__openclaw": "json"
                }
            }'
        ) as line
    from {{ ref('stg_archive__lines') }}
    where
        file_format = 'openclaw'
        and line_type in (
            'session', 'message', 'model_change', 'custom', 'custom_message', 'compaction', 'branch_summary'
        )
        and (line_type <> 'custom' or (payload ->> '$.customType') = 'model-snapshot')
),

fields as (
    select
        * exclude (payload),
        line.message,
        if(line_type = 'message', line.message.role, line_type) as kind,
        coalesce(line.message.usage, line.usage) as usage_json,
        list_filter(line.message.content, lambda block: block.type = 'text') as text_blocks,
        case
            when coalesce(line.message.role, '') <> 'user' then null
            when line.message.content is null then payload ->> '$.message.content'
            else array_to_string(list_transform(text_blocks, lambda block: block.text), chr(10))
        end as prompt,
        line.message.__openclaw as channel_fields,
        json_type(line.message.__openclaw, '$.ingress') = 'OBJECT' as has_ingress
    from parsed
),

-- Older gateways wrap what a person typed in framing. Text that came with ingress fields has none.
prompts as (
    select
        *,
        if(has_ingress, prompt, {{ without_framing('prompt') }}) as clean_text,
        {{ framing_block('prompt', 'Sender') }} as sender_block,
        {{ framing_block('prompt', 'Conversation info') }} as conversation_block,
        {{ first_text('channel_fields', ['ingress.trusted.senderId', 'senderId']) }} as stated_sender_id,
        {{ first_text('channel_fields', [
            'senderName', 'ingress.untrusted.sender.name', 'ingress.untrusted.sender.label', 'senderUsername',
            'ingress.untrusted.sender.username', 'ingress.untrusted.sender'
        ]) }} as stated_sender,
        {{ first_text('channel_fields', ['ingress.trusted.trigger', 'ingress.trigger']) }} as stated_trigger,
        -- Anyone can type a block that looks like framing, so it names the sender only where no field does.
        has_ingress is not true and coalesce(stated_sender_id, stated_sender) is null as trusts_framing
    from fields
)

select
    entry_id,
    file_path,
    line_no,
    kind,
    line.id as line_id,
    try(make_timestamp_ms(try_cast(message.timestamp as bigint))) as started_at,
    coalesce({{ to_utc('line.timestamp') }}, started_at) as created_at,
    line.cwd,
    line.parentsession is not null as has_parent,
    nullif(coalesce(message.modelid, message.model, line.modelid, line.data.modelid), '') as model,
    coalesce(message.provider, line.provider, line.data.provider) as provider,
    message.stopreason as stop_reason,
    usage_json,
    case kind
        when 'toolResult' then list_filter([message.toolcallid], lambda id: id is not null)
        when 'assistant' then list_transform(
                list_filter(
                    message.content,
                    lambda block: block.id is not null
                    and lower(replace(block.type, '_', '')) in ('toolcall', 'tooluse', 'functioncall')
                ),
                lambda block: block.id
            )
    end as tool_use_ids,
    message.iserror as is_error,
    clean_text,
    coalesce(stated_sender, if(trusts_framing, coalesce(
        {{ first_text('sender_block', ['name', 'label', 'username', 'tag']) }},
        {{ first_text('conversation_block', ['sender.name', 'sender.username', 'sender']) }}
    ), null)) as sender_display,
    coalesce(stated_sender_id, if(trusts_framing, coalesce(
        {{ first_text('sender_block', ['id']) }},
        {{ first_text('conversation_block', ['sender_id', 'sender.id']) }}
    ), null)) as sender_id_raw,
    case
        when kind <> 'user' then null
        when stated_trigger in ('user', 'heartbeat', 'cron', 'subagent', 'acp') then stated_trigger
        when message.provenance.kind = 'external_user' then 'user'
        when regexp_matches(clean_text, '^(Read HEARTBEAT\.md|\[OpenClaw heartbeat poll\])') then 'heartbeat'
        when regexp_matches(clean_text, '^\[(cron:|OpenClaw cron wake\])') then 'cron'
        when starts_with(clean_text, 'A scheduled reminder has been triggered') then 'cron'
        when starts_with(clean_text, '[Subagent Context]') then 'subagent'
        when
            message.provenance.kind in ('inter_session', 'internal_system')
            or regexp_matches(clean_text, '^\[(OpenClaw exec completion|Inter-session message)\]')
            or regexp_matches(clean_text, '^(Pre-compaction memory flush|A new session was started via)')
            then 'notification'
    end as line_trigger,
    -- What survives both a fork, which keeps a line's id and time, and a rewrite, which renews them.
    md5(cast([
        kind,
        coalesce(
            message.timestamp, line.summary, line.id || line.timestamp, line.timestamp, file_path || line_no
        ),
        message.model,
        cast(usage_json as varchar),
        message.toolcallid,
        message.command,
        prompt,
        if(message.timestamp is null, cast(message.content as varchar), null)
    ] as varchar)) as fingerprint
from prompts
