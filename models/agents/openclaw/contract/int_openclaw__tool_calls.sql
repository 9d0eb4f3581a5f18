{{ config(meta={'refresh': 'new_lines', 'compress': ['command']}) }}

with blocks as (
    select
        lines.entry_id,
        placed.root_session_id,
        unnest(lines.tool_calls) as block
    from {{ ref('stg_openclaw__lines') }} as lines
    inner join {{ ref('stg_openclaw__placed') }} as placed on lines.entry_id = placed.entry_id
),

calls as (
    select
        *,
        case
            when lower(block.name) in ('read', 'edit', 'write') then lower(block.name)
            when block.name in ('bash', 'exec') then 'shell'
            when block.name in ('grep', 'find', 'ls') then 'search'
            when block.name in ('web_search', 'web_fetch', 'browser') then 'web'
            when block.name = 'sessions_spawn' then 'subagent'
        end as tool_kind,
        case
            when tool_kind in ('edit', 'write')
                then coalesce(block.arguments.edits, [{
                        'oldText': block.arguments.oldText,
                        'newText': coalesce(block.arguments.newText, block.arguments.content)
                    }])
        end as edits
    from blocks
)

select
    entry_id,
    root_session_id,
    block.block_idx,
    block.id as tool_use_id,
    block.name as tool_name,
    tool_kind,
    coalesce(block.arguments.file_path, block.arguments.path) as target_path,
    block.arguments.command,
    list_sum([{{ lines_not_in('edit.newText', 'edit.oldText') }} for edit in edits])::bigint as lines_added,
    list_sum([{{ lines_not_in('edit.oldText', 'edit.newText') }} for edit in edits])::bigint as lines_removed
from calls
