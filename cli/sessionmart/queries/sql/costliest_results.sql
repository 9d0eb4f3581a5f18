select
    seq,
    tool_name,
    coalesce(command, parse_filename(target_path)) as subject,
    sum(cost_usd) as cost_usd
from context_costs
where ctx_session_id = getvariable('session_id') and source = 'tool_result'
group by item_idx, seq, tool_name, subject
having sum(cost_usd) > 0
order by sum(cost_usd) desc, seq asc
limit getvariable('row_limit')
