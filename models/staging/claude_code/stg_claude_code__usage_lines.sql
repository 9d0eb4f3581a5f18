{%- set counts -%}
    "input_tokens": "bigint",
    "output_tokens": "bigint",
    "cache_read_input_tokens": "bigint",
    "cache_creation_input_tokens": "bigint",
    "cache_creation": {"ephemeral_5m_input_tokens": "bigint", "ephemeral_1h_input_tokens": "bigint"}
{%- endset -%}

with response_lines as (
    select
        entry_id,
        -- Without unnest, DuckDB pushes the filters below into this step and parses the line again for them.
        unnest([json_transform(
            if(entry_type = 'progress', payload -> '$.data.message', payload),
            '{
                "type": "varchar",
                "timestamp": "varchar",
                "isApiErrorMessage": "boolean",
                "message": {
                    "id": "varchar",
                    "model": "varchar",
                    "stop_reason": "varchar",
                    "stop_details": {"category": "varchar"},
                    "content": [{"type": "varchar", "from": {"model": "varchar"}, "trigger": {"category": "varchar"}}],
                    "usage": {
                        {{ counts }},
                        "speed": "varchar",
                        "inference_geo": "varchar",
                        "service_tier": "varchar",
                        "server_tool_use": {"web_search_requests": "bigint"},
                        "iterations": [{"type": "varchar", "model": "varchar", {{ counts }}}]
                    }
                }
            }'
        )]) as line,
        if(entry_type = 'progress', payload ->> '$.timestamp', null) as progress_timestamp
    from {{ ref('stg_claude_code__lines') }}
    where
        entry_type in ('assistant', 'progress')
        and (entry_type = 'assistant' or contains(payload, '"usage"'))
),

search_results as (
    select
        entry_id,
        json_transform(payload, '{"timestamp": "varchar", "toolUseResult": {"searchCount": "bigint"}}') as line
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'user' and contains(payload, '"searchCount"')
)

select
    entry_id,
    'response' as call_type,
    {{ to_utc('coalesce(line.timestamp, progress_timestamp)') }} as called_at,
    line.message.id as message_id,
    line.message.model as model,
    line.message.stop_reason as stop_reason,
    line.message.stop_details.category as refusal_category,
    line.message.usage.speed as speed,
    line.message.usage.inference_geo as inference_geo,
    line.message.usage.service_tier as service_tier,
    line.message.usage.server_tool_use.web_search_requests as web_search_requests,
    coalesce(line.message.usage.input_tokens, line.message.usage.output_tokens) is not null as has_counts,
    {{ claude_token_counts('line.message.usage') }} as tokens,
    list_transform(
        line.message.usage.iterations,
        lambda step, step_no: {
            'call_idx': step_no, 'type': step.type, 'model': step.model, 'tokens': {{ claude_token_counts('step') }}
        }
    ) as iterations,
    list_filter(line.message.content, lambda block: block.type = 'fallback')[1] as fallback_block
from response_lines
where
    line.type = 'assistant'
    -- The client writes these notices itself; no API call stands behind them.
    and line.message.model is distinct from '<synthetic>'
    and line.isapierrormessage is not true

union all by name

select
    entry_id,
    'web_search' as call_type,
    {{ to_utc('line.timestamp') }} as called_at,
    line.tooluseresult.searchcount as web_search_requests,
    true as has_counts
from search_results
where line.tooluseresult.searchcount > 0
