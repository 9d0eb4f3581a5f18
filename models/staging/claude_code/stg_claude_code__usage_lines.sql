{%- set counts -%}
    "input_tokens": "bigint",
    "output_tokens": "bigint",
    "cache_read_input_tokens": "bigint",
    "cache_creation_input_tokens": "bigint",
    "cache_creation": {"ephemeral_5m_input_tokens": "bigint", "ephemeral_1h_input_tokens": "bigint"}
{%- endset -%}

with candidates as (
    select
        entry_id,
        payload,
        null as progress_timestamp
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'assistant'

    union all

    select
        entry_id,
        payload -> '$.data.message' as payload,
        payload ->> '$.timestamp' as progress_timestamp
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'progress' and contains(payload, '"usage"')
),

response_lines as (
    select
        entry_id,
        progress_timestamp,
        -- Without unnest, DuckDB would parse the line a second time for the filters below.
        unnest([json_transform(
            payload,
            '{
                "type": "varchar",
                "timestamp": "varchar",
                "isApiErrorMessage": "boolean",
                "message": {
                    "id": "varchar",
                    "model": "varchar",
                    "stop_reason": "varchar",
                    "stop_details": {"category": "varchar"},
                    "content": [
                        {"type": "varchar", "from": {"model": "varchar"}, "trigger": {"category": "varchar"}}
                    ],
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
        )]) as line
    from candidates
),

search_results as (
    select
        entry_id,
        json_transform(
            payload, '{"timestamp": "varchar", "toolUseResult": {"searchCount": "bigint"}}'
        ) as line
    from {{ ref('stg_claude_code__lines') }}
    -- A quick look, from the key's rarest letter, spares parsing most lines.
    where entry_type = 'user' and contains(payload, 'Count"')
)

select
    entry_id,
    'response' as call_type,
    {{ to_utc('coalesce(line.timestamp, progress_timestamp)') }} as called_at,
    line.message.id as message_id,
    line.message.model,
    line.message.stop_reason,
    line.message.stop_details.category as refusal_category,
    line.message.usage.speed,
    line.message.usage.inference_geo,
    line.message.usage.service_tier,
    line.message.usage.server_tool_use.web_search_requests,
    coalesce(line.message.usage.input_tokens, line.message.usage.output_tokens) is not null as has_counts,
    {{ claude_token_counts('line.message.usage') }} as tokens,
    list_transform(
        generate_series(1, len(line.message.usage.iterations)),
        lambda n: struct_pack(
            call_idx := n,
            type := line.message.usage.iterations[n].type,
            model := line.message.usage.iterations[n].model,
            tokens := {{ claude_token_counts('line.message.usage.iterations[n]') }}
        )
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
    true as has_counts,
    struct_pack(input := 0, output := 0, cache_read := 0, cache_write := 0, cache_write_1h := 0) as tokens
from search_results
where line.tooluseresult.searchcount > 0
