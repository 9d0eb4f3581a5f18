{{ config(materialized='tracked_view') }}

with entries as (
    select
        *,
        kind in ('reply', 'tool_call', 'inner_call', 'usage') as is_response,
        -- What another agent sends to an idle subagent is its task.
        (kind = 'prompt' and not is_in_review) or (kind = 'mail' and is_subagent and opens_turn) as is_prompt
    from {{ ref('int_codex__entries') }}
    where kind not in ('title', 'error') and (kind <> 'compaction' or has_text)
)

select
    entry_id,
    0 as part_idx,
    root_session_id,
    subagent_id,
    file_path,
    message_key,
    case when is_response then 'assistant' when kind = 'tool_output' then 'toolResult' else 'user' end
        as role,
    case
        when is_lone_usage then 'usage'
        when is_response or is_prompt or kind = 'tool_output' then 'message'
        when kind = 'prompt' then 'automatic'
        when kind = 'mail' then 'notification'
        when kind = 'compaction' then 'compact_summary'
        else kind
    end as entry_type,
    created_at,
    kind = 'prompt' or (kind in ('mail', 'notification', 'automatic') and opens_turn) as opens_stretch,
    case
        when is_subagent or kind = 'prompt' and is_in_review then 'subagent'
        when opens_stretch and not is_prompt then 'notification'
        when is_prompt then 'user'
    end as line_trigger,
    notifier_id as notified_task_id,
    is_copy as is_fork_copy,
    is_response and not (is_lone_usage and is_compaction_call) as is_reply,
    is_response as is_partial,
    kind = 'usage' or not is_response as is_final,
    is_aborted,
    model,
    provider,
    project_path as cwd,
    git_branch,
    subagent_type,
    prompt as clean_text
from entries

union all by name

-- The event of a tool that a script called is both the call and its result.
select
    entry_id,
    1 as part_idx,
    root_session_id,
    subagent_id,
    file_path,
    result_key as message_key,
    'toolResult' as role,
    created_at,
    is_copy as is_fork_copy,
    project_path as cwd,
    git_branch,
    subagent_type
from {{ ref('int_codex__entries') }}
where kind = 'inner_call'
