with costs as (
    select
        entry_id,
        case when count(cost_usd) = count(*) then sum(cost_usd) end as cost_usd
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }}
    group by entry_id
),

messages as (
    select
        messages.*,
        costs.cost_usd
    from {{ ref('int_messages') }} as messages
    left join costs on messages.entry_id = costs.entry_id
    where not messages.is_progress_only and {{ in_changed_sessions('messages.root_session_id') }}
),

-- The content is most of the archive, so whatever needs no merging streams straight from it.
contents as (
    select
        messages.*,
        json_extract(archive.payload, messages.content_path) as content
    from {{ ref('stg_archive__lines') }} as archive
    inner join messages on archive.entry_id = messages.entry_id
    where not messages.is_split

    union all

    select
        messages.*,
        merged.content
    from {{ ref('int_merged_contents') }} as merged
    inner join messages on merged.message_key = messages.message_key
),

texts as (
    select
        *,
        -- Images and thinking signatures are base64 that no query can use, and a third of all content.
        -- They are found by their block's shape, since a tool's argument can have the same name.
        -- Alternatives that begin alike would make the pattern three times slower.
        regexp_replace(
            {{ blocks_of('content') }},
            '("(?:type":"(?:thinking","thinking":"(?:[^"\\]|\\.)*","\w+'
            || '|image","(?:mimeType":"[\w/+.-]+",")?data)'
            || '|source":\{"(?:(?:type|media_type)":"[\w/+.-]+",")*data)":)'
            || '"[A-Za-z0-9+/=]{200,}"',
            '\1null',
            'g'
        ) as content_blocks,
        list_transform(
            json_transform(content_blocks, '[{"type": "VARCHAR", "text": "VARCHAR", "content": "JSON"}]'),
            lambda block: if(block.type = 'tool_result', {{ text_of('block.content') }}, block.text)
        ) as block_texts
    from contents
)

select
    session_id,
    seq,
    entry_type,
    role,
    created_at,
    coalesce(clean_text, nullif(array_to_string(block_texts, chr(10)), '')) as content_text,
    content_blocks::json as content_blocks,
    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens,
    model,
    provider,
    trigger_source,
    trigger_source <> 'user' as is_automated,
    sender_display,
    sender_id_raw,
    agent,
    case when subagent_id is not null then root_session_id end as parent_session_id,
    root_session_id,
    turn_idx,
    entry_id,
    cost_usd
from texts
