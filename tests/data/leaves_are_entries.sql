-- A warning only: the line can be in a file that was deleted before it was ever loaded.
{{ config(severity='warn', tags='whole_build') }}

select distinct bookmarks.leaf_uuid
from {{ ref('last_prompt_entries') }} as bookmarks
anti join {{ ref('entries') }} as entries on bookmarks.leaf_uuid = entries.uuid
where bookmarks.leaf_uuid is not null
