{{ config(materialized='tracked_view') }}

with calls as (
    select
        entry_id,
        root_session_id,
        cwd,
        unnest(tools) as tool
    from {{ ref('int_gemini__entries') }}
)

select
    entry_id,
    root_session_id,
    tool.tool_no - 1 as block_idx,
    tool.id as tool_use_id,
    tool.name as tool_name,
    case
        when tool.mcp_server is not null then 'mcp'
        when tool.subagent_id is not null then 'subagent'
        else {{ gemini_tool_kind('tool.name') }}
    end as tool_kind,
    tool.mcp_server,
    {{ absolute_path('tool.arguments.path', 'cwd') }} as target_path,
    case when tool_kind = 'shell' then tool.arguments.command end as command,
    -- The first subagents were tools named after them.
    case when tool_kind = 'subagent' then coalesce(tool.arguments.subagent_type, tool.name) end
        as subagent_type,
    case when tool_kind in ('edit', 'write') then tool.arguments.lines_added end as lines_added,
    case when tool_kind = 'edit' then tool.arguments.lines_removed end as lines_removed
from calls
where tool.name is not null
