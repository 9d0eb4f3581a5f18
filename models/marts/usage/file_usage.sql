{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with file_calls as (
    select
        root_session_id,
        called_at,
        project,
        agent,
        target_path,
        result_chars,
        tool_kind = 'read' as is_read,
        -- A subagent has a context of its own, so its first read of a file is no repeat.
        row_number() over (partition by session_id, target_path, is_read order by seq, call_idx) as nth
    from {{ ref('ctx_tool_calls') }}
    where
        {{ in_changed_sessions() }}
        and target_path is not null
        and tool_kind in ('read', 'edit', 'write')
        and coalesce(outcome, 'ok') = 'ok'
)

select
    root_session_id as session_id,
    cast({{ to_local('called_at') }} as date) as local_date,
    project,
    target_path,
    count(*) filter (where is_read) as reads,
    count(*) filter (where is_read and nth > 1) as repeat_reads,
    count(*) filter (where not is_read) as edits,
    cast(coalesce(sum(result_chars) filter (where is_read), 0) as bigint) as read_chars,
    agent
from file_calls
group by all
