select
    -- Keyed by time: turn_idx differs on a machine that lacks the start of the session.
    md5(concat_ws(
        '|',
        session_id,
        started_at,
        row_number() over (partition by ctx_turns.session_id, started_at order by turn_idx)
    )) as turn_id,
    md5(session_id) as session_id,
    turn_idx,
    started_at,
    latency_ms,
    tool_call_count,
    total_input_tokens,
    total_output_tokens,
    total_cache_read_tokens,
    total_cache_write_tokens,
    cost_usd,
    delegated_cost_usd
from ctx_turns
