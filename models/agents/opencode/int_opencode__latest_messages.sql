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

messages as (
    select
        latest.*,
        sessions.root_session_id,
        sessions.subagent_id,
        sessions.client_version as session_version,
        sessions.created_at as session_created_at,
        sessions.file_path as session_file_path,
        coalesce(latest.directory, sessions.directory) as cwd,
        -- Messages that only 2.x holds came after all the others.
        row_number() over (
            partition by latest.session_id
            order by latest.seq nulls first, latest.created_at, latest.object_id
        ) as message_no,
        row_number() over (
            partition by latest.session_id, latest.created_at, latest.type
            order by latest.seq, latest.object_id
        ) as twin_no
    from latest
    inner join {{ ref('int_opencode__sessions') }} as sessions on latest.session_id = sessions.session_id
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
