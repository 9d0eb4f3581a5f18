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

blocks as (
    select
        *,
        coalesce(
            data.content, data.summarycontent, data.arguments.command, data.result.content, data.error.message
        ) as text,
        [
            case
                when data.reasoningtext <> ''
                    then to_json({ 'type': 'thinking', 'thinking': data.reasoningtext })
            end,
            case when text <> '' then to_json({ 'type': 'text', 'text': text }) end
        ] as text_blocks,
        [
            to_json({ 'type': 'tool_use', 'id': tool.toolcallid, 'name': tool.name, 'input': tool.arguments })
            for tool in coalesce(data.toolrequests, [])
        ] as tool_blocks,
        {
            'type': 'tool_result', 'tool_use_id': data.toolcallid, 'content': text,
            'is_error': not data.success
        } as result_block
    from parsed
)

select
    entry_id,
    case
        when line_type = 'tool.execution_complete' and data.isuserrequested is not true
            then to_json([result_block])
        else to_json(list_filter(text_blocks, lambda block: block is not null) || tool_blocks)
    end as content_blocks,
    true as is_whole
from blocks
