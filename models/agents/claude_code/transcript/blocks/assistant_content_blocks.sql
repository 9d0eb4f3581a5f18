with blocks as (
    select
        entry_id,
        cast(generate_subscripts(blocks, 1) - 1 as integer) as "position",
        unnest(blocks) as block
    from {{ ref('stg_claude_code__responses') }}
    where not is_nested
),

contents as (
    select
        entry_id,
        json_transform(payload, '{
            "message": {
                "content": [{
                    "text": "varchar",
                    "thinking": "varchar",
                    "signature": "varchar",
                    "data": "varchar",
                    "input": "json",
                    "caller": {"type": "varchar"}
                }]
            }
        }').message.content as blocks
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'assistant'
),

whole_blocks as (
    select
        blocks.*,
        blocks.block.type as block_type,
        contents.blocks[blocks."position" + 1] as whole
    from blocks
    inner join contents on blocks.entry_id = contents.entry_id
)

select
    entry_id,
    "position",
    block_type,
    case when block_type = 'text' then whole.text end as text,
    case when block_type = 'thinking' then whole.thinking end as thinking,
    case when block_type = 'thinking' then whole.signature end as signature,
    case when block_type = 'redacted_thinking' then whole.data end as redacted_data,
    case when block_type = 'tool_use' then block.id end as tool_use_id,
    case when block_type = 'tool_use' then block.name end as tool_name,
    case when block_type = 'tool_use' then whole.input end as tool_input,
    case when block_type = 'tool_use' then whole.caller.type end as caller_type
from whole_blocks
