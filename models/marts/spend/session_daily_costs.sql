{{ config(materialized='tracked_view') }}

select
    session_id,
    local_date,
    project,
    min(first_call_at) as first_call_at,
    max(last_call_at) as last_call_at,
    cast(sum(calls) as bigint) as calls,
    cast(sum(output_tokens) as bigint) as output_tokens,
    cast(sum(total_tokens) as bigint) as total_tokens,
    {{ cost_of('is_delegated') }} as delegated_cost_usd,
    sum(cost_usd) as cost_usd,
    cast(sum(unpriced_calls) as bigint) as unpriced_calls
from {{ ref('hourly_costs') }}
group by all
