{{ config(materialized='tracked_view') }}

-- The client shows its own troubles as errors too.
select
    entry_id,
    root_session_id,
    message_key::varchar as error_key,
    is_fork_copy,
    created_at as occurred_at,
    cwd,
    try_cast(regexp_extract(text, '(?:"code\\*"|Status): ?(\d{3})\b', 1) as integer) as http_status,
    nullif(regexp_extract(text, '(?:"status\\*"|Status): ?\\*"?([A-Z_]{4,})\b', 1), '') as error_code,
    text as message
from {{ ref('int_gemini__entries') }}
where is_error and starts_with(text, '[API Error')
