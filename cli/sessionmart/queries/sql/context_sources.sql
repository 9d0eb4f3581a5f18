select
    source,
    sum(cost_usd) as cost_usd
from context_costs
where ctx_session_id = getvariable('session_id')
group by source
having sum(cost_usd) > 0
order by sum(cost_usd) desc, source asc
