{{ config(materialized='tracked_view') }}

select
    root_session_id as session_id,
    agent,
    title,
    project,
    cwd,
    started_at,
    ended_at,
    file_path,
    message_count,
    last_entry_id
from {{ ref('int_sessions') }}
where message_count is not null
