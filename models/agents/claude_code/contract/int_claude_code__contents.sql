{{ config(materialized='tracked_view') }}

with contents as (
    select
        entry_id,
        json_extract(
            payload, case when entry_type = 'attachment' then '$.attachment.prompt' else '$.message.content' end
        ) as content
    from {{ ref('stg_claude_code__records') }}
    where entry_type in ('user', 'assistant', 'attachment')
)

select
    entry_id,
    {{ blocks_of('content') }} as content_blocks
from contents
