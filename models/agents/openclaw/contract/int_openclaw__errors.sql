{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    fingerprint as error_key,
    is_fork_copy,
    first_written_at as occurred_at,
    cwd,
    error_message as message
from {{ ref('int_openclaw__steps') }}
where stop_reason = 'error'
