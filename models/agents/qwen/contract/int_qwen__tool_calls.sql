{{ config(materialized='tracked_view') }}

with calls as (
    select
        entry_id,
        root_session_id,
        cwd,
        unnest(tools) as tool
    from {{ ref('int_qwen__entries') }}
    where is_reply
)

select
    entry_id,
    root_session_id,
    tool.tool_no - 1 as block_idx,
    tool.id as tool_use_id,
    tool.name as tool_name,
    {{ gemini_tool_kind('tool.name') }} as tool_kind,
    {{ absolute_path('tool.arguments.path', 'cwd') }} as target_path,
    case when tool_kind = 'shell' then tool.arguments.command end as command,
    case when tool_kind = 'subagent' then tool.arguments.subagent_type end as subagent_type,
    case when tool_kind in ('edit', 'write') then tool.arguments.lines_added end as lines_added,
    case when tool_kind = 'edit' then tool.arguments.lines_removed end as lines_removed
from calls
