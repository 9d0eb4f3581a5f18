{{ config(materialized='ephemeral') }}

-- One version of each message. A migration keeps the id, and the move to 2.x loses some fields.
with latest as (
    select * from {{ ref('stg_opencode__lines') }}
    where kind = 'message' and object_id is not null and {{ in_linked_sessions('session_id') }}
    qualify
        row_number() over (
            partition by session_id, object_id
            order by
                tokens is null asc,
                list_position(['message', 'file', 'session_message'], store) asc,
                updated_at desc nulls last,
                entry_id desc
        ) = 1
),

-- 1.x can fill the table of 2.x too. A call in both stores counts once, whatever its ids.
placed as (
    select
        *,
        -- In 2.x the order is that of `seq`, in which a queued prompt can be older than the reply before it.
        case
            when seq is null then created_at
            else max(created_at) over (partition by session_id, seq is null order by seq)
        end as placed_at
    from latest
    qualify
        store <> 'session_message'
        or tokens is null
        or bool_and(store = 'session_message') over (partition by session_id, created_at, model, tokens)
),

messages as (
    select
        placed.*,
        sessions.root_session_id,
        sessions.subagent_id,
        sessions.client_version as session_version,
        sessions.created_at as session_created_at,
        sessions.file_path as session_file_path,
        coalesce(placed.directory, sessions.directory) as cwd,
        row_number() over (
            partition by placed.session_id
            order by placed.placed_at, placed.seq nulls first, placed.object_id
        ) as message_no,
        row_number() over (
            partition by placed.session_id, placed.created_at, placed.type
            order by placed.seq, placed.object_id
        ) as twin_no
    from placed
    inner join {{ ref('int_opencode__sessions') }} as sessions on placed.session_id = sessions.session_id
)

-- A fork copies messages under new ids, with their time, model and tokens. A copy is older than its session.
select
    *,
    coalesce(created_at < session_created_at, false) as is_fork_copy,
    case
        when created_at >= session_created_at or created_at is null then concat(session_id, ':', object_id)
        else first_value(concat(session_id, ':', object_id)) over (
                partition by created_at, type, model, tokens, twin_no
                order by is_fork_copy, session_created_at, object_id
            )
    end as original_id
from messages
