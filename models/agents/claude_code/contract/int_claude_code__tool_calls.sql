{{ config(materialized='tracked_view') }}

with blocks as (
    select
        entry_id,
        root_session_id,
        generate_subscripts(blocks, 1) - 1 as block_idx,
        unnest(blocks) as block
    from {{ ref('stg_claude_code__responses') }}
    where not is_nested
)

select
    entry_id,
    root_session_id,
    block_idx,
    block.id as tool_use_id,
    block.name as tool_name,
    case
        when block.name in ('Read', 'NotebookRead') then 'read'
        when block.name in ('Edit', 'MultiEdit', 'NotebookEdit') then 'edit'
        when block.name = 'Write' then 'write'
        when block.name in ('Bash', 'PowerShell') then 'shell'
        when block.name in ('Grep', 'Glob', 'LS') then 'search'
        when block.name in ('WebFetch', 'WebSearch') then 'web'
        when block.name in ('Agent', 'Task') then 'subagent'
    end as tool_kind,
    block.target_path,
    block.command,
    block.subagent_type,
    block.name = 'WebSearch' as is_paid_search,
    block.lines_added,
    block.lines_removed
from blocks
where block.type = 'tool_use'
