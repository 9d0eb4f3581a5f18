select
    seq,
    call_idx,
    tool_use_id,
    tool_name,
    tool_kind,
    outcome,
    duration_ms,
    target_path,
    command,
    result_seq,
    root_session_id || ':subagent:' || spawned_subagent_id as subagent_session_id,
    lines_added,
    lines_removed
from ctx_tool_calls
where
    session_id = getvariable('session_id')
    and (
        seq between getvariable('first_seq') and getvariable('last_seq')
        or result_seq between getvariable('first_seq') and getvariable('last_seq')
    )
order by seq, call_idx
