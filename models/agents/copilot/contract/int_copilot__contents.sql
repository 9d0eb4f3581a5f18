{{ config(materialized='tracked_view') }}

with parsed as (
    select
        entry_id,
        line_type,
        json_transform(
            payload,
            '{"data": {
                "content": "varchar", "reasoningText": "varchar", "summaryContent": "varchar",
                "toolRequests": [{"toolCallId": "varchar", "name": "varchar", "arguments": "json"}],
                "toolCallId": "varchar", "arguments": {"command": "varchar"}, "isUserRequested": "boolean",
                "success": "boolean", "result": {"content": "varchar"}, "error": {"message": "varchar"}
            }}'
        ).data as data
    from {{ ref('stg_copilot__records') }}
    where line_type in (
            'user.message', 'system.notification', 'assistant.message', 'session.compaction_complete',
            'tool.user_requested', 'tool.execution_complete'
        )
),

texts as (
    select
        *,
        coalesce(
            data.content, data.summarycontent, data.arguments.command, data.result.content, data.error.message
        )
            as text
    from parsed
)

select
    entry_id,
    case
        when line_type = 'tool.execution_complete' and data.isuserrequested is not true
            then json_array(json_object(
                    'type',
                    'tool_result',
                    'tool_use_id',
                    data.toolcallid,
                    'content',
                    text,
                    'is_error',
                    not data.success
                ))
        else to_json(list_filter(
                [
                    case
                        when
                            data.reasoningtext <> ''
                            then json_object('type', 'thinking', 'thinking', data.reasoningtext)
                    end,
                    case when text <> '' then json_object('type', 'text', 'text', text) end
                ] || list_transform(
                    coalesce(data.toolrequests, []),
                    lambda request: json_object(
                        'type',
                        'tool_use',
                        'id',
                        request.toolcallid,
                        'name',
                        request.name,
                        'input',
                        request.arguments
                    )
                ),
                lambda block: block is not null
            ))
    end as content_blocks
from texts
