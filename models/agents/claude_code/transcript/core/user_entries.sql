-- The long values are read apart, so that a query which does not ask for them never puts them together.
with fields as (
    select
        entry_id,
        json_transform(payload, '{
            "message": {"role": "varchar", "content": "json"},
            "sourceToolAssistantUUID": "varchar",
            "sourceToolUseID": "varchar",
            "permissionMode": "varchar",
            "origin": "json",
            "isCompactSummary": "boolean",
            "isVisibleInTranscriptOnly": "boolean",
            "imagePasteIds": "json",
            "promptSource": "varchar",
            "interruptedMessageId": "varchar",
            "toolDenialKind": "varchar",
            "queuePriority": "varchar",
            "turnCompanion": "boolean"
        }') as line
    from {{ ref('stg_claude_code__records') }}
    where entry_type = 'user'
)

select
    fields.entry_id,
    fields.line.message.role as message_role,
    case
        when starts_with(fields.line.message.content, '"') then lines.payload ->> '$.message.content'
    end as message_content_text,
    coalesce(starts_with(fields.line.message.content, '['), false) as message_has_blocks,
    nullif(lines.payload -> '$.toolUseResult', 'null') as tool_use_result,
    fields.line.sourceToolAssistantUUID as source_tool_assistant_uuid,
    fields.line.sourceToolUseID as source_tool_use_id,
    fields.line.permissionMode as permission_mode,
    fields.line.origin,
    fields.line.isCompactSummary as is_compact_summary,
    fields.line.isVisibleInTranscriptOnly as is_visible_in_transcript_only,
    fields.line.imagePasteIds as image_paste_ids,
    lines.payload ->> '$.planContent' as plan_content,
    fields.line.promptSource as prompt_source,
    lines.payload ->> '$.classifierMetaLines' as classifier_meta_lines,
    fields.line.interruptedMessageId as interrupted_message_id,
    fields.line.toolDenialKind as tool_denial_kind,
    fields.line.queuePriority as queue_priority,
    fields.line.turnCompanion as turn_companion,
    nullif(lines.payload -> '$.mcpMeta', 'null') as mcp_meta,
    lines.payload ->> '$.userFeedback' as user_feedback
from fields
inner join {{ ref('stg_claude_code__lines') }} as lines
    on fields.entry_id = lines.entry_id and lines.entry_type = 'user'
