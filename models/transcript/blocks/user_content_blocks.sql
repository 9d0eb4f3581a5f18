with parsed as (
    select
        entry_id,
        json_transform(payload, '{
            "message": {
                "content": [{
                    "type": "varchar",
                    "text": "varchar",
                    "tool_use_id": "varchar",
                    "content": "json",
                    "is_error": "boolean",
                    "source": "json",
                    "title": "varchar"
                }]
            }
        }').message.content as blocks
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'user'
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
    case when block.type = 'tool_result' then block.tool_use_id end as tool_use_id,
    case when block.type = 'tool_result' then block.content end as tool_result_content,
    case when block.type = 'tool_result' then block.is_error end as is_error,
    case when block.type = 'image' then block.source end as image_source,
    case when block.type = 'document' then block.source end as document_source,
    case when block.type = 'document' then block.title end as document_title
from numbered
