{{ config(materialized='tracked_view') }}

select
    entry_id,
    session_id as root_session_id,
    event_key as error_key,
    is_copy as is_fork_copy,
    written_at as occurred_at,
    cwd,
    http_status,
    error_code,
    error_message as message
from {{ ref('int_copilot__events') }}
where kind = 'error'
