select
    session_id,
    local_date,
    project,
    min(first_call_at) as first_call_at,
    max(last_call_at) as last_call_at,
    cast(sum(calls) as bigint) as calls,
    cast(sum(output_tokens) as bigint) as output_tokens,
    cast(sum(total_tokens) as bigint) as total_tokens,
    coalesce(sum(cost_usd) filter (where is_delegated), 0) as delegated_cost_usd,
    sum(cost_usd) as cost_usd
from {{ ref('int_hourly_costs') }}
group by all
