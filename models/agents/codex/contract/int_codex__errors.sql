{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    message_key::varchar as error_key,
    is_copy as is_fork_copy,
    created_at as occurred_at,
    project_path as cwd,
    body_type = 'stream_error' as is_retried,
    -- The cause is a name, or an object with the name as its only key.
    try_cast(regexp_extract(error_info, '"http_status_code": ?(\d+)', 1) as integer) as http_status,
    nullif(regexp_extract(error_info, '\w+'), '') as error_code,
    error_message as message
from {{ ref('int_codex__entries') }}
where kind = 'error'
