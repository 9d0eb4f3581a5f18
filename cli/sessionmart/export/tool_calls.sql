select
    -- Some providers reuse ids such as call_0, so the id alone does not name a call.
    md5(concat_ws(
        '|',
        coalesce(tool_use_id, session_id),
        called_at,
        row_number() over (
            partition by coalesce(tool_use_id, ctx_tool_calls.session_id), called_at
            order by ctx_tool_calls.session_id, seq, call_idx
        )
    )) as tool_call_id,
    md5(root_session_id) as session_id,
    called_at,
    tool_name,
    folder_name(project) as project,
    is_error,
    duration_ms,
    result_chars,
    agent,
    outcome
from ctx_tool_calls
