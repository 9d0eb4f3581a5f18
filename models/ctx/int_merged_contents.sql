with lines as (
    select
        credited.message_key,
        credited.line_order,
        json_extract(archive.payload, messages.content_path) as content
    from {{ ref('stg_archive__lines') }} as archive
    inner join {{ ref('int_credited_lines') }} as credited on archive.entry_id = credited.entry_id
    inner join {{ ref('int_messages') }} as messages on credited.message_key = messages.message_key
    where messages.is_split and {{ in_changed_sessions('messages.root_session_id') }}
),

-- Sorting the finished list takes far less memory than an ordered aggregate.
gathered as (
    select
        message_key,
        list({ 'line_order': line_order, 'blocks': {{ blocks_of('content') }} }) as parts
    from lines
    group by message_key
),

-- Copies and replays repeat a block. A tool call is known by its id, any other block by its content.
identified as (
    select
        message_key,
        flatten([json_extract(part.blocks, '$[*]') for part in list_sort(parts)]) as blocks,
        [coalesce(block ->> '$.id', block::varchar) for block in blocks] as identities
    from gathered
)

select
    message_key,
    to_json(
        list_select(blocks, list_sort(list_distinct([list_position(identities, id) for id in identities])))
    ) as content
from identified
