{{ config(meta={'refresh': 'new_lines', 'compress': ['message_id', 'request_id']}) }}

with candidates as (
    select
        entry_id,
        entry_type = 'progress' as is_nested,
        -- Older clients repeat a subagent's lines in the parent's progress lines, at times the only copy.
        case when is_nested then payload ->> '$.data.agentId' end as nested_subagent_id,
        case when is_nested then payload -> '$.data.message' else payload end as response
    from {{ ref('stg_claude_code__records') }}
    where entry_type = 'assistant' or (entry_type = 'progress' and contains(payload, '"usage"'))
),

parsed as (
    select
        * exclude (response),
        -- Without unnest, DuckDB would parse the line a second time for the filter below.
        unnest([json_transform(response, '{
            "type": "varchar", "uuid": "varchar", "timestamp": "varchar", "requestId": "varchar",
            "isApiErrorMessage": "boolean", "apiErrorStatus": "smallint", "error": "varchar",
            "errorDetails": "varchar", "quotaLimits": "json", "isAbortedMidStream": "boolean", "effort": "varchar",
            "attributionAgent": "varchar", "attributionPlugin": "varchar", "attributionSkill": "varchar",
            "attributionMcpServer": "varchar", "attributionMcpTool": "varchar",
            "message": {
                "id": "varchar", "role": "varchar", "model": "varchar", "container": "json",
                "stop_reason": "varchar", "stop_sequence": "varchar", "stop_details": "json",
                "context_management": "json",
                "diagnostics": {"cache_miss_reason": {"type": "varchar", "cache_missed_input_tokens": "bigint"}},
                "usage": {
                    {{ claude_count_keys() }},
                    "output_tokens_details": {"thinking_tokens": "bigint"},
                    "server_tool_use": {"web_search_requests": "bigint", "web_fetch_requests": "bigint"},
                    "service_tier": "json", "inference_geo": "json", "speed": "json", "iterations": "json"
                },
                "content": [{
                    "type": "varchar", "id": "varchar", "name": "varchar", "text": "varchar",
                    "from": {"model": "varchar"}, "trigger": {"category": "varchar"},
                    "input": {
                        "file_path": "varchar", "notebook_path": "varchar", "path": "varchar",
                        "command": "varchar", "subagent_type": "varchar", "content": "varchar",
                        "old_string": "varchar", "new_string": "varchar"
                    }
                }]
            }
        }')]) as line
    from candidates
),

responses as (
    select
        parsed.*,
        lines.root_session_id,
        coalesce({{ to_utc('parsed.line.timestamp') }}, lines.written_at) as called_at,
        parsed.line.message,
        parsed.line.message.usage
    from parsed
    inner join {{ ref('stg_claude_code__parsed') }} as lines on parsed.entry_id = lines.entry_id
    where parsed.line.type = 'assistant'
)

select
    entry_id,
    root_session_id,
    called_at,
    is_nested,
    nested_subagent_id,
    case when is_nested then line.uuid end as nested_uuid,
    -- The client writes notices and errors in the shape of a response, without calling a model.
    coalesce(message.model, '') <> '<synthetic>' and line.isApiErrorMessage is not true as is_reply,
    message.id as message_id,
    message.role,
    message.model,
    message.container,
    message.stop_reason,
    message.stop_sequence,
    message.stop_details,
    message.context_management,
    message.diagnostics.cache_miss_reason.type as cache_miss_reason_type,
    message.diagnostics.cache_miss_reason.cache_missed_input_tokens,
    line.requestId as request_id,
    line.isApiErrorMessage as is_api_error_message,
    line.apiErrorStatus as api_error_status,
    line.error,
    line.errorDetails as error_details,
    case when line.isApiErrorMessage then left(message.content[1].text, 1000) end as error_text,
    line.quotaLimits as quota_limits,
    line.isAbortedMidStream as is_aborted_mid_stream,
    line.effort,
    line.attributionAgent as attribution_agent,
    line.attributionPlugin as attribution_plugin,
    line.attributionSkill as attribution_skill,
    line.attributionMcpServer as attribution_mcp_server,
    line.attributionMcpTool as attribution_mcp_tool,
    usage,
    {{ claude_token_counts('usage') }} as tokens,
    list_filter(message.content, lambda block: block.type = 'fallback')[1]['from'].model as declined_model,
    list_filter(message.content, lambda block: block.type = 'fallback')[1]['trigger'].category
        as declined_category,
    list_transform(message.content, lambda block: {
        'type': block.type,
        'id': block.id,
        'name': block.name,
        'target_path': coalesce(block.input.file_path, block.input.notebook_path, block.input.path),
        'command': {{ shortened('block.input.command') }},
        'subagent_type': block.input.subagent_type,
        'lines_added': case
            when block.name in ('Edit', 'Write')
                then {{ lines_not_in(
                    'coalesce(block.input.new_string, block.input.content)', 'block.input.old_string'
                ) }}
        end,
        'lines_removed': case
            when block.name in ('Edit', 'Write')
                then {{ lines_not_in('block.input.old_string', 'block.input.new_string') }}
        end
    }) as blocks
from responses
