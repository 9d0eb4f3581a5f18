{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'root_session_id'}) }}

with events as (
    select
        *,
        last_value(case when kind = 'tool_start' then written_at end ignore nulls) over (
            partition by session_id, file_path, tool_use_id order by entry_id
        ) as started_at
    from {{ ref('int_copilot__events') }}
    where kind in ('tool_start', 'tool_result') and {{ in_linked_sessions('session_id') }}
)

select
    entry_id,
    session_id as root_session_id,
    tool_use_id,
    case
        when error_code = 'rejected' then 'declined'
        when error_code in ('aborted', 'cancelled') then 'interrupted'
        when not is_success or exit_code <> 0 then 'error'
        else 'ok'
    end as outcome,
    try(date_diff('millisecond', started_at, written_at)) as duration_ms,
    lines_added,
    lines_removed
from events
where kind = 'tool_result' and tool_use_id is not null
