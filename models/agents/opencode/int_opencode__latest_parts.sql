{{ config(materialized='ephemeral') }}

-- One version of each part of a 1.x message. A migration can have copied only some of them.
with latest as (
    select * from {{ ref('stg_opencode__lines') }}
    where kind = 'part' and {{ in_linked_sessions('session_id') }}
    qualify
        row_number() over (
            partition by session_id, message_id, object_id order by updated_at desc nulls last, entry_id desc
        ) = 1
)

select
    *,
    row_number() over (partition by session_id, message_id order by object_id) as part_no
from latest
