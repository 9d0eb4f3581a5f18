{{ config(materialized='tracked_view') }}

select
    entry_id,
    session_id as root_session_id,
    case when kind = 'subagent' then coalesce(agent_id, tool_use_id) end as subagent_id,
    case when is_user_named is not true then title end as title,
    case when is_user_named then title end as custom_title,
    subagent_type,
    tool_use_id as spawning_tool_use_id,
    case when kind = 'compaction' then 'compaction' end as unlogged_call,
    written_at as stated_at
from {{ ref('int_copilot__events') }}
where kind = 'subagent'
    or title is not null
    or (kind = 'compaction' and is_original and is_success and counts is null)
