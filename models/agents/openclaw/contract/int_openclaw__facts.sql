{{ config(materialized='tracked_view') }}

select
    max(entry_id) as entry_id,
    session_id as root_session_id,
    -- If a person's key also leads to the session, it is theirs: its automated prompts show in their text.
    arg_min(session_trigger, (session_trigger <> 'user', session_key)) as session_trigger
from {{ ref('stg_openclaw__session_keys') }}
group by session_id

union all by name

select
    entry_id,
    root_session_id,
    custom_title
from {{ ref('stg_openclaw__placed') }}
where custom_title is not null
