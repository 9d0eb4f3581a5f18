{{ config(meta={
    'refresh': 'changed_sessions',
    'session_column': 'root_session_id',
    'compress': ['content_text', 'content_blocks'],
    'lines_per_part': 150000
}) }}

with messages as (
    select * from {{ ref('int_messages') }}
    where not is_progress_only and {{ in_changed_sessions() }}
),

whole_messages as (
    select * from messages
    where not is_split
),

split_messages as (
    select * from messages
    where is_split
),

near_contents as (
    select * from {{ ref('int_agent_contents') }}
    where {{ near_changed_lines() }}
),

-- The content is most of the archive, so whatever needs no merging streams straight from it.
contents as (
    select
        messages.*,
        contents.content_blocks::varchar as content
    from near_contents as contents
    right join whole_messages as messages -- noqa: CV08
        on contents.entry_id = messages.entry_id and contents.part_idx = messages.part_idx

    union all

    select
        messages.*,
        merged.content_blocks::varchar as content
    from {{ ref('int_merged_contents') }} as merged
    right join split_messages as messages -- noqa: CV08
        on merged.message_key = messages.message_key
),

parsed as (
    select
        *,
        {{ without_signatures('content') }} as unsigned_content,
        coalesce({{ without_image_data('unsigned_content') }}, '[]') as content_blocks,
        json_transform(content_blocks, '[{
            "type": "varchar", "id": "varchar", "text": "varchar", "content": "json",
            "input": "json", "arguments": "json"
        }]') as blocks,
        case
            when role = 'assistant'
                then array_to_string([coalesce(block.input, block.arguments) for block in blocks], ' ')
        end as arguments,
        [
            case when block.type = 'tool_result' then {{ text_of('block.content') }} else block.text end
            for block in blocks
        ] as block_texts,
        coalesce(clean_text, nullif(array_to_string(block_texts, chr(10)), '')) as content_text
    from contents
)

select
    session_id,
    seq,
    entry_type,
    role,
    created_at,
    content_text,
    content_blocks::json as content_blocks,
    trigger_source,
    trigger_source <> 'user' as is_automated,
    sender_display,
    sender_id_raw,
    agent,
    case when subagent_id is not null then root_session_id end as parent_session_id,
    root_session_id,
    turn_idx,
    entry_id,
    project,
    case when is_reply then coalesce(stated_model, '') end as stated_model,
    stated_provider,
    case when is_reply and not lacks_usage then 0 end as unbilled_tokens,
    contains(content_blocks, {{ long_value_mark() }})
    or coalesce(contains(clean_text, {{ long_value_mark() }}), false) as has_long_values,
    {{ text_length('content_text') }} as text_chars,
    {{ text_length('content_blocks') }} as content_chars,
    -- Messages with one key have one searched text, so the index takes it once.
    (md5_number_lower(case
        when has_long_values and {{ lacks_elements('content_blocks') }} then content_blocks
        when arguments <> '' then concat(content_text, chr(1), arguments)
        else nullif(content_text, '')
    end) >> 1)::bigint as search_key,
    case when role = 'assistant' and (is_split or len(blocks) > 1) then [block.id for block in blocks] end
        as block_ids,
    case
        when role = 'toolResult' and len(blocks) > 1 and blocks[1].type = 'tool_result'
            then [{{ text_length('text') }} for text in block_texts]
    end as result_chars
from parsed
