{{ config(materialized='tracked_view') }}

with messages as (
    select
        entry_id,
        json_transform(
            payload,
            '{
                "id": "varchar", "type": "varchar", "content": "json",
                "thoughts": [{"subject": "varchar", "description": "varchar"}],
                "toolCalls": [{
                    "id": "varchar", "name": "varchar", "args": "json", "status": "varchar",
                    "result": {{ gemini_parts_structure() }}
                }]
            }'
        ) as message
    from {{ ref('stg_gemini__records') }}
),

opened as (
    select
        entry_id,
        [concat_ws(chr(10), thought.subject, thought.description) for thought in message.thoughts]
            as thoughts,
        {{ gemini_parts('message.content') }} as parts,
        [
            {
                'id': coalesce(nullif(tool.id, ''), concat(message.id, ':', tool.place)),
                'name': tool.name,
                'input': tool.args,
                'status': tool.status,
                'response': {{ gemini_response('tool') }}
            }
            for tool in {{ numbered('message.toolCalls') }}
        ] as tools
    from messages
    where message.type is not null
),

-- Later versions of a reply repeat its thoughts and calls in `content`, from which only the rest is taken.
blocks as (
    select
        entry_id,
        list_concat(
            [json_object('type', 'thinking', 'thinking', thought) for thought in thoughts],
            [{{ gemini_block('part') }} for part in parts if part.thought is not true],
            [
                json_object('type', 'tool_use', 'id', tool.id, 'name', tool.name, 'input', tool.input)
                for tool in tools
            ]
        ) as own_blocks,
        [
            json_array(json_object(
                'type', 'tool_result',
                'tool_use_id', tool.id,
                'content', {{ gemini_response_text('tool.response') }},
                'is_error', {{ gemini_outcome('tool.status', 'tool.response') }} <> 'ok'
            ))
            for tool in tools
        ] as results,
        list_prepend(to_json([block for block in own_blocks if block is not null]), results) as contents
    from opened
)

select
    entry_id,
    unnest(range(len(contents))) as part_idx,
    unnest(contents) as content_blocks
from blocks
