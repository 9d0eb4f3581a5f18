{{ config(materialized='ephemeral') }}

with parts as (
    select
        credited.entry_id,
        credited.part_idx,
        credited.message_key,
        credited.line_order
    from {{ ref('int_credited_lines') }} as credited
    semi join {{ ref('int_messages') }} as messages
        on credited.message_key = messages.message_key
            and messages.is_split
            and {{ in_changed_sessions('messages.root_session_id') }}
    where {{ in_changed_sessions('credited.root_session_id') }}
),

near_contents as (
    select * from {{ ref('int_agent_contents') }}
    where {{ near_changed_lines() }}
),

-- Sorting the finished list takes far less memory than an ordered aggregate.
gathered as (
    select
        parts.message_key,
        list({ 'line_order': parts.line_order, 'blocks': contents.content_blocks }) as parts
    from near_contents as contents
    inner join parts on contents.entry_id = parts.entry_id and contents.part_idx = parts.part_idx
    where not contents.is_whole
    group by parts.message_key
),

-- Copies and replays repeat a block. A tool call is known by its id, any other block by its content.
identified as (
    select
        message_key,
        flatten([json_extract(part.blocks, '$[*]') for part in list_sort(parts)]) as blocks,
        [coalesce(nullif(block ->> '$.id', ''), block::varchar) for block in blocks] as identities
    from gathered
)

select
    message_key,
    to_json(
        list_select(blocks, list_sort(list_distinct([list_position(identities, id) for id in identities])))
    ) as content_blocks
from identified
