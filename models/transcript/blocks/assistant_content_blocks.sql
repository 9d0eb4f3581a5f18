with parsed as (
    select
        entry_id,
        json_transform(payload, '{
            "message": {
                "content": [{
                    "type": "varchar",
                    "text": "varchar",
                    "thinking": "varchar",
                    "signature": "varchar",
                    "data": "varchar",
                    "id": "varchar",
                    "name": "varchar",
                    "input": "json",
                    "caller": {"type": "varchar"}
                }]
            }
        }').message.content as blocks
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'assistant'
),

numbered as (
    select
        entry_id,
        cast(generate_subscripts(blocks, 1) - 1 as integer) as "position",
        unnest(blocks) as block
    from parsed
)

select
    entry_id,
    "position",
    block.type as block_type,
    case when block.type = 'text' then block.text end as text,
    case when block.type = 'thinking' then block.thinking end as thinking,
    case when block.type = 'thinking' then block.signature end as signature,
    case when block.type = 'redacted_thinking' then block.data end as redacted_data,
    case when block.type = 'tool_use' then block.id end as tool_use_id,
    case when block.type = 'tool_use' then block.name end as tool_name,
    case when block.type = 'tool_use' then block.input end as tool_input,
    case when block.type = 'tool_use' then block.caller.type end as caller_type
from numbered
