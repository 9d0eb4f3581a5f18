with spend as (
    select
        turn_idx,
        min(started_at) as started_at,
        min(prompt) as prompt,
        sum(columns('(calls|_tokens|_usd)$'))
    from turn_costs
    where session_id = shown_session()
    group by turn_idx
),

tool_counts as (
    select
        turn_idx,
        tool_name,
        count(*) as calls,
        count(*) filter (where is_error) as failures
    from ctx_tool_calls
    where session_id = shown_session()
    group by turn_idx, tool_name
),

tools as (
    select
        turn_idx,
        sum(calls) as tool_calls,
        string_agg(
            tool_name || ' ×' || calls || if(failures > 0, ' (' || failures || ' failed)', ''), ', '
            order by calls desc, tool_name asc
        ) as tools
    from tool_counts
    group by turn_idx
)

select
    shown_session() as session_id,
    spend.*,
    coalesce(tools.tool_calls, 0) as tool_calls,
    tools.tools
from spend
left join tools on spend.turn_idx is not distinct from tools.turn_idx
order by spend.turn_idx nulls last
