{{ config(materialized='tracked_view') }}

with contents as (
    select
        entry_id,
        case line_type
            when 'message' then coalesce(payload -> '$.message.content', payload -> '$.message.command')
            when 'custom_message' then payload -> '$.content'
            else payload -> '$.summary'
        end as content
    from {{ ref('stg_openclaw__records') }}
)

select
    entry_id,
    {{ blocks_of('content') }} as content_blocks
from contents
