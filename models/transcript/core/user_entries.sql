with parsed as (
    select
        entry_id,
        json_transform(payload, '{
            "message": {"role": "varchar", "content": "json"},
            "toolUseResult": "json",
            "sourceToolAssistantUUID": "varchar",
            "sourceToolUseID": "varchar",
            "permissionMode": "varchar",
            "origin": "json",
            "isCompactSummary": "boolean",
            "isVisibleInTranscriptOnly": "boolean",
            "imagePasteIds": "json",
            "planContent": "varchar",
            "promptSource": "varchar",
            "classifierMetaLines": "varchar",
            "interruptedMessageId": "varchar",
            "toolDenialKind": "varchar",
            "queuePriority": "varchar",
            "turnCompanion": "boolean",
            "mcpMeta": "json",
            "userFeedback": "varchar"
        }') as line
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'user'
)

select
    entry_id,
    line.message.role as message_role,
    -- The first character tells a JSON string from an array without parsing either again.
    case
        when starts_with(line.message.content, '"') then line.message.content ->> '$'
    end as message_content_text,
    coalesce(starts_with(line.message.content, '['), false) as message_has_blocks,
    line.toolUseResult as tool_use_result,
    line.sourceToolAssistantUUID as source_tool_assistant_uuid,
    line.sourceToolUseID as source_tool_use_id,
    line.permissionMode as permission_mode,
    line.origin,
    line.isCompactSummary as is_compact_summary,
    line.isVisibleInTranscriptOnly as is_visible_in_transcript_only,
    line.imagePasteIds as image_paste_ids,
    line.planContent as plan_content,
    line.promptSource as prompt_source,
    line.classifierMetaLines as classifier_meta_lines,
    line.interruptedMessageId as interrupted_message_id,
    line.toolDenialKind as tool_denial_kind,
    line.queuePriority as queue_priority,
    line.turnCompanion as turn_companion,
    line.mcpMeta as mcp_meta,
    line.userFeedback as user_feedback
from parsed
