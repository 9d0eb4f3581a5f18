with line_costs as (
    select
        entry_id,
        -- One call without a price leaves the whole line's cost unknown.
        case when count(cost_usd) = count(*) then cast(sum(cost_usd) as double) end as cost_usd
    from {{ ref('int_priced_calls') }}
    group by entry_id
),

lines as (
    select
        responses.*,
        line_costs.cost_usd,
        cast(coalesce(
            len(list_filter(responses.blocks, lambda block: block.type = 'tool_use')), 0
        ) as integer)
            as tool_use_count
    from {{ ref('stg_claude_code__responses') }} as responses
    left join line_costs on responses.entry_id = line_costs.entry_id
    where not responses.is_nested
)

select
    entry_id,
    message_id,
    role,
    coalesce(model, '') as model,
    container,
    stop_reason,
    stop_sequence,
    stop_details,
    context_management,
    request_id,
    is_api_error_message,
    api_error_status,
    error,
    tool_use_count,
    cost_usd,
    usage.input_tokens,
    usage.output_tokens,
    usage.cache_creation_input_tokens,
    usage.cache_read_input_tokens,
    usage.cache_creation.ephemeral_5m_input_tokens as cache_creation_5m,
    usage.cache_creation.ephemeral_1h_input_tokens as cache_creation_1h,
    case
        when usage.server_tool_use is not null then coalesce(usage.server_tool_use.web_search_requests, 0)
    end as web_search_requests,
    case
        when usage.server_tool_use is not null then coalesce(usage.server_tool_use.web_fetch_requests, 0)
    end as web_fetch_requests,
    usage.service_tier,
    usage.inference_geo,
    usage.iterations,
    usage.speed,
    attribution_agent,
    attribution_plugin,
    attribution_skill,
    cache_miss_reason_type,
    cache_missed_input_tokens,
    attribution_mcp_server,
    attribution_mcp_tool,
    effort,
    usage.output_tokens_details.thinking_tokens,
    is_aborted_mid_stream,
    error_details,
    quota_limits,
    cost_usd / nullif(tool_use_count, 0) as cost_per_tool_use
from lines
