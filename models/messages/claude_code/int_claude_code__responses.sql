with tool_calls as (
    select
        entry_id,
        list(tool_use_id order by position) as tool_use_ids
    from {{ ref('assistant_content_blocks') }}
    where block_type = 'tool_use'
    group by entry_id
),

own_lines as (
    select
        assistant_entries.entry_id,
        assistant_entries.message_id,
        assistant_entries.request_id,
        assistant_entries.model,
        assistant_entries.stop_reason,
        assistant_entries.is_api_error_message,
        assistant_entries.is_aborted_mid_stream as is_aborted,
        assistant_entries.input_tokens,
        assistant_entries.output_tokens,
        assistant_entries.cache_read_input_tokens as cache_read_tokens,
        assistant_entries.cache_creation_input_tokens as cache_write_tokens,
        assistant_entries.attribution_agent as subagent_type,
        assistant_entries.attribution_skill as skill,
        assistant_entries.attribution_mcp_server as mcp_server,
        assistant_entries.cache_miss_reason_type as cache_miss_reason,
        tool_calls.tool_use_ids,
        false as is_nested
    from {{ ref('assistant_entries') }} as assistant_entries
    left join tool_calls on assistant_entries.entry_id = tool_calls.entry_id
),

-- Older clients repeat a subagent's lines inside the parent's progress lines, sometimes the only copy left.
progress as (
    select
        entry_id,
        agent_id,
        json_transform(message, '{
            "type": "VARCHAR", "uuid": "VARCHAR", "requestId": "VARCHAR", "isApiErrorMessage": "BOOLEAN",
            "message": {
                "id": "VARCHAR", "model": "VARCHAR", "stop_reason": "VARCHAR",
                "usage": {
                    "input_tokens": "BIGINT", "output_tokens": "BIGINT",
                    "cache_read_input_tokens": "BIGINT", "cache_creation_input_tokens": "BIGINT"
                }
            }
        }') as nested
    from {{ ref('progress_entries') }}
    where message is not null
),

nested_lines as (
    select
        entry_id,
        agent_id as nested_subagent_id,
        nested.uuid as nested_uuid,
        nested.message.id as message_id,
        nested['requestId'] as request_id,
        nested.message.model,
        nested.message.stop_reason,
        nested['isApiErrorMessage'] as is_api_error_message,
        nested.message.usage.input_tokens,
        nested.message.usage.output_tokens,
        nested.message.usage.cache_read_input_tokens as cache_read_tokens,
        nested.message.usage.cache_creation_input_tokens as cache_write_tokens,
        true as is_nested
    from progress
    where nested.type = 'assistant'
),

lines as (
    select * from own_lines
    union all by name
    select * from nested_lines
)

select
    * exclude (stop_reason, is_api_error_message),
    stop_reason is not null as is_final,
    -- The client writes notices and errors in the shape of a response, without calling a model.
    coalesce(model, '') <> '<synthetic>' and not coalesce(is_api_error_message, false) as is_reply
from lines
