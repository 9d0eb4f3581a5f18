with line_contents as (
    select * from {{ ref('int_line_contents') }}
),

responses as (
    select
        message_key,
        flatten(list(blocks -> '$[*]' order by line_order)) as blocks
    from line_contents
    where role = 'assistant'
    group by message_key
),

-- Copies and replays repeat a block. A tool call is known by its id, any other block by its content.
identified as (
    select
        *,
        list_transform(blocks, lambda block: coalesce(block ->> '$.id', md5(block))) as identities
    from responses
),

contents as (
    select
        message_key,
        to_json(list_filter(blocks, lambda block, i: list_position(identities, identities[i]) = i)) as blocks
    from identified
    union all
    select
        message_key,
        blocks
    from line_contents
    where role <> 'assistant'
),

costs as (
    select
        entry_id,
        case when count(cost_usd) = count(*) then sum(cost_usd) end::decimal(18, 12) as cost_usd
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }}
    group by entry_id
)

select
    messages.session_id,
    messages.seq,
    messages.entry_type,
    messages.role,
    messages.created_at,
    coalesce(
        messages.clean_text,
        nullif(array_to_string(list_transform(
            json_transform(contents.blocks, '[{"type": "VARCHAR", "text": "VARCHAR", "content": "JSON"}]'),
            lambda block: case
                when block.type = 'tool_result' then {{ text_of('block.content') }}
                else block.text
            end
        ), chr(10)), '')
    ) as content_text,
    contents.blocks as content_blocks,
    messages.input_tokens,
    messages.output_tokens,
    messages.cache_read_tokens,
    messages.cache_write_tokens,
    messages.model,
    messages.provider,
    messages.trigger_source,
    messages.trigger_source <> 'user' as is_automated,
    messages.sender_display,
    messages.sender_id_raw,
    messages.agent,
    case when messages.subagent_id is not null then messages.root_session_id end as parent_session_id,
    messages.root_session_id,
    messages.turn_idx,
    messages.entry_id,
    costs.cost_usd
from contents
inner join {{ ref('int_messages') }} as messages on contents.message_key = messages.message_key
left join costs on messages.entry_id = costs.entry_id
where {{ in_changed_sessions('messages.root_session_id') }}
