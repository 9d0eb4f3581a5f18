select
    entry_id,
    payload ->> '$.sessionId' as session_id,
    try_cast(payload ->> '$.totalCostUSD' as double) as total_cost_usd,
    try_cast(payload ->> '$.totalDuration' as bigint) as total_duration_ms,
    try_cast(payload ->> '$.totalAPIDuration' as bigint) as total_api_duration_ms,
    try_cast(payload ->> '$.totalToolDuration' as bigint) as total_tool_duration_ms,
    try_cast(payload ->> '$.totalLinesAdded' as bigint) as total_lines_added,
    try_cast(payload ->> '$.totalLinesRemoved' as bigint) as total_lines_removed,
    try(epoch_ms(cast(payload ->> '$.startTime' as bigint))) as started_at,
    try_cast(payload ->> '$.hasUnknownModelCost' as boolean) as has_unknown_model_cost,
    nullif(payload -> '$.modelUsage', 'null') as model_usage
from {{ ref('stg_claude_code__lines') }}
where entry_type = 'cost-state'
