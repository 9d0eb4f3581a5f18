{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    subagent_id,
    title as custom_title,
    -- Before usage records, a compaction on OpenAI's servers left no counts.
    case when is_unbilled_compaction then 'compaction' end as unlogged_call,
    created_at as stated_at
from {{ ref('int_codex__entries') }}
where kind = 'title' or is_unbilled_compaction
