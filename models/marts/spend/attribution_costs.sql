{{ config(materialized='tracked_view') }}

select
    local_date,
    project,
    subagent_type,
    skill,
    mcp_server,
    trigger_source,
    cast(sum(calls) as bigint) as calls,
    cast(sum(output_tokens) as bigint) as output_tokens,
    cast(sum(total_tokens) as bigint) as total_tokens,
    sum(cost_usd) as cost_usd,
    cast(sum(unpriced_calls) as bigint) as unpriced_calls
from {{ ref('hourly_costs') }}
group by all
