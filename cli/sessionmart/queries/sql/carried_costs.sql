select
    seq,
    tool_use_id,
    max(tokens) as tokens,
    sum(cost_usd) as cost_usd
from context_costs
where
    ctx_session_id = getvariable('session_id')
    and source = 'tool_result'
    and list_contains(getvariable('seqs'), seq)
group by seq, tool_use_id
