{{ config(materialized='tracked_view') }}

with contents as (
    select
        entry_id,
        entry_type,
        case
            when entry_type = 'attachment' then payload -> '$.attachment.prompt'
            else payload -> '$.message.content'
        end as content
    from {{ ref('stg_claude_code__records') }}
    where entry_type in ('user', 'assistant', 'attachment')
)

select
    entry_id,
    {{ blocks_of('content') }} as content_blocks,
    entry_type <> 'assistant' as is_whole
from contents
