{{ config(materialized='tracked_view') }}

with linked as materialized (
    select session_id from {{ ref('int_linked_sessions') }}
),

held as materialized (
    select
        root_session_id,
        entry_id,
        message_key,
        alias_key
    from {{ ref('int_agent_messages') }}
    where root_session_id in (select linked.session_id from linked)
),

held_keys as materialized (
    select unnest([message_key, alias_key]) as message_key from held
),

-- A new line in one session can take a copied message from another, or finish a response held there.
sessions as (
    select
        root_session_id as session_id,
        entry_id
    from held
    union all by name
    select distinct root_session_id as session_id
    from {{ ref('int_agent_messages') }}
    where message_key in (select held_keys.message_key from held_keys)
    union all by name
    select distinct root_session_id as session_id
    from {{ ref('int_agent_messages') }}
    where alias_key is not null and alias_key in (select held_keys.message_key from held_keys)
    union all by name
    select session_id from linked
)

select
    session_id,
    count(entry_id) as line_count,
    min(entry_id) as first_entry_id
from sessions
group by session_id
