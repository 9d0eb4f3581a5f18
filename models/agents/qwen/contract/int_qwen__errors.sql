{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    uuid as error_key,
    is_fork_copy,
    written_at as occurred_at,
    cwd,
    status_code as http_status,
    error_type as error_code,
    text as message
from {{ ref('stg_qwen__lines') }}
where kind = 'api_error'
