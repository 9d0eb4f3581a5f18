select
    local_date,
    project,
    case when is_delegated then coalesce(subagent_type, '(unnamed)') end as subagent_type,
    skill,
    mcp_server,
    trigger_source,
    cast(sum(calls) as bigint) as calls,
    cast(sum(output_tokens) as bigint) as output_tokens,
    cast(sum(total_tokens) as bigint) as total_tokens,
    sum(cost_usd) as cost_usd
from {{ ref('int_hourly_costs') }}
group by all
