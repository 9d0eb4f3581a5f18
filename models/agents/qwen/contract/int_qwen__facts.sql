{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    subagent_id,
    case when title_source in ('auto', 'prompt') then text end as title,
    case when title is null then text end as custom_title,
    subagent_type,
    tool_use_id as spawning_tool_use_id,
    written_at as stated_at
from {{ ref('stg_qwen__lines') }}
where kind in ('title', 'agent_meta')
