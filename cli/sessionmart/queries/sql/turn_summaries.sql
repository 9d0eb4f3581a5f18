with spend as (
    select
        turn_idx,
        min(started_at) as started_at,
        min(prompt) as prompt,
        sum(columns('(calls|_tokens|_usd)$'))
    from turn_costs
    where session_id = getvariable('session_id')
    group by turn_idx
),

prompts as (
    select
        turn_idx,
        sessionmart_archive.whole(to_json(content_text)) ->> '$' as prompt
    from sessionmart_internal.int_entries
    where session_id = getvariable('session_id') and role = 'user' and turn_idx is not null
    qualify seq = min(seq) over (partition by turn_idx)
),

tool_counts as (
    select
        turn_idx,
        tool_name,
        count(*) as calls,
        count(*) filter (where is_error) as failures
    from ctx_tool_calls
    where session_id = getvariable('session_id')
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
    getvariable('session_id') as session_id,
    spend.* replace (
        if(getvariable('in_local_time'), local_time(spend.started_at), spend.started_at) as started_at,
        coalesce(prompts.prompt, spend.prompt) as prompt
    ),
    coalesce(tools.tool_calls, 0) as tool_calls,
    tools.tools
from spend
left join prompts on spend.turn_idx = prompts.turn_idx
left join tools on spend.turn_idx is not distinct from tools.turn_idx
order by spend.turn_idx nulls last
