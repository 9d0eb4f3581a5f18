{{ config(materialized='tracked_view') }}

with linked as materialized (
    select session_id from {{ ref('int_linked_sessions') }}
),

held_keys as materialized (
    select unnest([message_key, alias_key]) as message_key
    from {{ ref('int_agent_messages') }}
    where root_session_id in (select linked.session_id from linked)
)

select session_id from linked
union
-- A new line in one session can take a copied message from another, or finish a response held there.
select root_session_id as session_id
from {{ ref('int_agent_messages') }}
where message_key in (select held_keys.message_key from held_keys)
union
select root_session_id as session_id
from {{ ref('int_agent_messages') }}
where alias_key is not null and alias_key in (select held_keys.message_key from held_keys)
