with sessions as (
    select
        root_session_id,
        min(agent) as agent,
        min(created_at) as started_at,
        max(created_at) as ended_at,
        count(*) as line_count,
        min(entry_id) as first_entry_id,
        max(entry_id) as last_own_entry_id
    from {{ ref('int_message_lines') }}
    group by root_session_id
),

holders as (
    select
        message_key,
        root_session_id
    from {{ ref('int_message_lines') }}
    union all
    select
        alias_key as message_key,
        root_session_id
    from {{ ref('int_message_lines') }}
    where alias_key is not null
),

shared_messages as (
    select message_key
    from holders
    group by message_key
    having min(hash(root_session_id)) <> max(hash(root_session_id))
),

changes as (
    -- A new line in one session can take a copied message from another, or finish a response held there.
    select
        holders.root_session_id,
        max(sessions.last_own_entry_id) over (partition by holders.message_key) as entry_id
    from holders
    semi join shared_messages on holders.message_key = shared_messages.message_key
    inner join sessions on holders.root_session_id = sessions.root_session_id
    union all
    select
        root_session_id,
        entry_id
    from {{ ref('int_session_facts') }}
),

last_changes as (
    select
        root_session_id,
        max(entry_id) as entry_id
    from changes
    group by root_session_id
)

select
    sessions.* exclude (sessions.last_own_entry_id),
    greatest(sessions.last_own_entry_id, last_changes.entry_id) as last_entry_id
from sessions
left join last_changes on sessions.root_session_id = last_changes.root_session_id
