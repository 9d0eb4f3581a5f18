{{ config(materialized='tracked_view') }}

with calls as (
    select
        entry_id,
        root_session_id,
        cwd,
        unnest(tools) as tool
    from {{ ref('int_opencode__entries') }}
)

select
    entry_id,
    root_session_id,
    tool.part_no - 1 as block_idx,
    tool.id as tool_use_id,
    tool.name as tool_name,
    case
        when tool.name = 'read' then 'read'
        when tool.name in ('edit', 'multiedit', 'patch', 'apply_patch') then 'edit'
        when tool.name = 'write' then 'write'
        when tool.name in ('bash', 'shell') then 'shell'
        when tool.name in ('grep', 'glob', 'list') then 'search'
        when tool.name in ('webfetch', 'websearch', 'codesearch') then 'web'
        when tool.name in ('task', 'subagent') then 'subagent'
    end as tool_kind,
    {{ absolute_path('tool.arguments.path', 'cwd') }} as target_path,
    case when tool_kind = 'shell' then tool.arguments.command end as command,
    case when tool_kind = 'subagent' then tool.arguments.subagent_type end as subagent_type,
    case when tool_kind in ('edit', 'write') then tool.arguments.lines_added end as lines_added,
    case when tool_kind = 'edit' then tool.arguments.lines_removed end as lines_removed
from calls
