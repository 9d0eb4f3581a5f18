-- Of the turns in which six or more responses called tools, which 20 took the most input?
select
    session_id,
    turn_idx,
    tool_call_count,
    total_input_tokens
from {{ ref('ctx_turns') }}
where tool_call_count >= 6
order by total_input_tokens desc, session_id asc, turn_idx asc
limit 20
