{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    message_key::varchar as error_key,
    is_fork_copy,
    coalesce(ended_at, created_at) as occurred_at,
    cwd,
    reply.http_status,
    reply.error_code,
    reply.error_text as message
from {{ ref('int_opencode__entries') }}
where reply.error_text is not null and not is_aborted
