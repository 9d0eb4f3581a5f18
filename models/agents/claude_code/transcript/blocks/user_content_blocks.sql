with blocks as (
    select
        entry_id,
        cast(generate_subscripts(blocks, 1) - 1 as integer) as "position",
        unnest(blocks) as block
    from {{ ref('stg_claude_code__parsed') }}
    where entry_type = 'user'
),

contents as (
    select
        entry_id,
        json_transform(payload, '{
            "message": {"content": [{"text": "varchar", "content": "json", "source": "json", "title": "varchar"}]}
        }').message.content as blocks
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'user'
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
    case when block_type = 'tool_result' then block.tool_use_id end as tool_use_id,
    case when block_type = 'tool_result' then whole.content end as tool_result_content,
    case when block_type = 'tool_result' then block.is_error end as is_error,
    case when block_type = 'image' then whole.source end as image_source,
    case when block_type = 'document' then whole.source end as document_source,
    case when block_type = 'document' then whole.title end as document_title
from whole_blocks
