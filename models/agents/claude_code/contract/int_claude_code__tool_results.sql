{{ config(materialized='tracked_view') }}

with blocks as (
    select
        *,
        generate_subscripts(blocks, 1) - 1 as result_idx,
        unnest(blocks) as block,
        unnest(failure_texts) as failure_text
    from {{ ref('stg_claude_code__parsed') }}
    where entry_type = 'user'
)

select
    entry_id,
    root_session_id,
    result_idx,
    block.tool_use_id,
    case
        when is_tool_interrupted then 'interrupted'
        when block.is_error is not true then 'ok'
        when regexp_matches(
                failure_text, '^(Exit code \d+\s+)?(\[Request interrupted by user|Interrupted by user)'
            )
            then 'interrupted'
        when
            tool_denial_kind is not null or starts_with(failure_text, 'The user doesn''t want to')
            then 'declined'
        when regexp_matches(failure_text, '^(Claude requested permissions to|Permission (for this|to use))')
            then 'declined'
        else 'error'
    end as outcome,
    spawned_subagent_id,
    background_task_id,
    search_count,
    changed_lines.added as lines_added,
    changed_lines.removed as lines_removed
from blocks
where block.type = 'tool_result'
