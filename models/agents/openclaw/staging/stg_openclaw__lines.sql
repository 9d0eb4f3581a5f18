{{ config(meta={'refresh': 'new_lines'}) }}

with parsed as (
    select
        entry_id,
        file_path,
        line_no,
        line_type,
        payload,
        json_transform(payload, '{
            "id": "varchar", "timestamp": "varchar", "cwd": "varchar", "parentSession": "varchar",
            "provider": "varchar", "model": "varchar", "modelId": "varchar", "summary": "varchar", "usage": "json",
            "name": "varchar", "customType": "varchar", "data": {"provider": "varchar", "modelId": "varchar"},
            "message": {
                "role": "varchar", "timestamp": "varchar", "stopReason": "varchar", "errorMessage": "varchar",
                "api": "varchar", "responseId": "varchar", "usage": "json",
                "provider": "varchar", "model": "varchar", "modelId": "varchar", "responseModel": "varchar",
                "content": [{
                    "type": "varchar", "text": "varchar", "id": "varchar", "name": "varchar",
                    "arguments": "json", "input": "json"
                }],
                "toolCallId": "varchar", "isError": "boolean", "command": "varchar",
                "provenance": {"kind": "varchar"}, "__openclaw": "json"
            }
        }') as line
    from {{ ref('stg_openclaw__records') }}
    where file_format = 'openclaw'
),

lines as (
    select
        *,
        line.message,
        case when line_type = 'message' then line.message.role else line_type end as kind,
        case when line.customType = 'model-snapshot' then line.data end as model_snapshot,
        [block.text for block in line.message.content if block.type = 'text'] as texts
    from parsed
)

select
    entry_id,
    file_path,
    line_no,
    line_type,
    kind,
    line.id as line_id,
    try(make_timestamp_ms(try_cast(message.timestamp as bigint))) as started_at,
    coalesce({{ to_utc('line.timestamp') }}, started_at) as created_at,
    line.cwd,
    line.parentSession is not null as has_parent,
    case when line_type = 'session_info' then nullif(line.name, '') end as custom_title,
    nullif(coalesce(
        nullif(message.responseModel, ''), message.modelId, message.model, line.modelId, line.model,
        model_snapshot.modelId
    ), '') as model,
    coalesce(message.provider, line.provider, model_snapshot.provider) as provider,
    message.stopReason as stop_reason,
    left(message.errorMessage, 1000) as error_message,
    coalesce(message.api = 'cli' and message.responseId is null, false) as is_run_summary,
    coalesce(message.usage, line.usage) as usage_json,
    case when kind = 'assistant' then {{ openclaw_tool_calls('message.content') }} end as tool_calls,
    message.toolCallId as tool_use_id,
    message.isError as is_error,
    case when message.isError then right(texts[-1], 100) end as failure_text,
    case
        when coalesce(kind, '') <> 'user' then null
        when message.content is null then payload ->> '$.message.content'
        else array_to_string(texts, chr(10))
    end as prompt,
    case when kind = 'user' then message.__openclaw end as channel_fields,
    message.provenance.kind as provenance,
    -- What survives both a fork, which keeps a line's id and time, and a rewrite, which renews them.
    md5(cast([
        kind,
        coalesce(
            message.timestamp, line.summary, line.id || line.timestamp, line.timestamp, file_path || line_no
        ),
        message.model,
        cast(usage_json as varchar),
        message.toolCallId,
        message.command,
        prompt,
        case
            when message.timestamp is null
                then cast(
                        [{ 'type': b.type, 'text': b.text, 'id': b.id } for b in message.content] as varchar
                    )
        end
    ] as varchar)) as fingerprint
from lines
