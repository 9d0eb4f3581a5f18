with parsed as (
    select
        entry_id,
        json_transform(payload, '{
            "message": {
                "id": "varchar",
                "role": "varchar",
                "model": "varchar",
                "container": "json",
                "stop_reason": "varchar",
                "stop_sequence": "varchar",
                "stop_details": "json",
                "context_management": "json",
                "usage": {
                    "input_tokens": "bigint",
                    "output_tokens": "bigint",
                    "cache_creation_input_tokens": "bigint",
                    "cache_read_input_tokens": "bigint",
                    "cache_creation": {
                        "ephemeral_5m_input_tokens": "bigint",
                        "ephemeral_1h_input_tokens": "bigint"
                    },
                    "server_tool_use": {
                        "web_search_requests": "bigint",
                        "web_fetch_requests": "bigint"
                    },
                    "service_tier": "json",
                    "inference_geo": "json",
                    "iterations": "json",
                    "speed": "json",
                    "output_tokens_details": {"thinking_tokens": "bigint"}
                },
                "diagnostics": {
                    "cache_miss_reason": {
                        "type": "varchar",
                        "cache_missed_input_tokens": "bigint"
                    }
                },
                "content": [{"type": "varchar"}]
            },
            "requestId": "varchar",
            "isApiErrorMessage": "boolean",
            "apiErrorStatus": "smallint",
            "error": "varchar",
            "attributionAgent": "varchar",
            "attributionPlugin": "varchar",
            "attributionSkill": "varchar",
            "attributionMcpServer": "varchar",
            "attributionMcpTool": "varchar",
            "effort": "varchar",
            "isAbortedMidStream": "boolean",
            "errorDetails": "varchar",
            "quotaLimits": "json"
        }') as line
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'assistant'
),

line_costs as (
    select
        entry_id,
        -- One call without a price leaves the whole line's cost unknown.
        case when count(cost_usd) = count(*) then cast(sum(cost_usd) as double) end as cost_usd
    from {{ ref('int_priced_calls') }}
    group by entry_id
),

priced as (
    select
        parsed.entry_id,
        parsed.line,
        parsed.line.message.usage,
        line_costs.cost_usd,
        cast(coalesce(
            len(list_filter(parsed.line.message.content, lambda block: block.type = 'tool_use')), 0
        ) as integer) as tool_use_count
    from parsed
    left join line_costs on parsed.entry_id = line_costs.entry_id
)

select
    entry_id,
    line.message.id as message_id,
    line.message.role,
    coalesce(line.message.model, '') as model,
    line.message.container,
    line.message.stop_reason,
    line.message.stop_sequence,
    line.message.stop_details,
    line.message.context_management,
    line.requestId as request_id,
    line.isApiErrorMessage as is_api_error_message,
    line.apiErrorStatus as api_error_status,
    line.error,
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
    line.attributionAgent as attribution_agent,
    line.attributionPlugin as attribution_plugin,
    line.attributionSkill as attribution_skill,
    line.message.diagnostics.cache_miss_reason.type as cache_miss_reason_type,
    line.message.diagnostics.cache_miss_reason.cache_missed_input_tokens,
    line.attributionMcpServer as attribution_mcp_server,
    line.attributionMcpTool as attribution_mcp_tool,
    line.effort,
    usage.output_tokens_details.thinking_tokens,
    line.isAbortedMidStream as is_aborted_mid_stream,
    line.errorDetails as error_details,
    line.quotaLimits as quota_limits,
    cost_usd / nullif(tool_use_count, 0) as cost_per_tool_use
from priced
