with parsed as (
    select
        entry_id,
        json_transform(payload, '{
            "subtype": "varchar",
            "content": "varchar",
            "level": "varchar",
            "isMeta": "boolean",
            "cause": "json",
            "error": "json",
            "retryInMs": "double",
            "retryAttempt": "integer",
            "maxRetries": "integer",
            "hookCount": "integer",
            "hookErrors": "json",
            "preventedContinuation": "boolean",
            "stopReason": "varchar",
            "hasOutput": "boolean",
            "toolUseID": "varchar",
            "durationMs": "double",
            "messageCount": "integer",
            "url": "varchar",
            "upgradeNudge": "varchar",
            "compactMetadata": {
                "trigger": "varchar",
                "preTokens": "bigint",
                "postTokens": "bigint",
                "durationMs": "bigint",
                "preservedSegment": {
                    "headUuid": "varchar",
                    "anchorUuid": "varchar",
                    "tailUuid": "varchar"
                },
                "preCompactDiscoveredTools": "json",
                "cumulativeDroppedTokens": "bigint",
                "preservedMessages": {
                    "anchorUuid": "varchar",
                    "uuids": "json",
                    "allUuids": "json"
                }
            },
            "hookAdditionalContext": "json",
            "pendingBackgroundAgentCount": "integer",
            "cronKind": "varchar"
        }') as line
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'system'
)

select
    entry_id,
    line.subtype,
    line.content,
    line.level,
    line.isMeta as is_meta,
    line.cause,
    line.error,
    line.retryInMs as retry_in_ms,
    line.retryAttempt as retry_attempt,
    line.maxRetries as max_retries,
    line.hookCount as hook_count,
    line.hookErrors as hook_errors,
    line.preventedContinuation as prevented_continuation,
    line.stopReason as stop_reason,
    line.hasOutput as has_output,
    line.toolUseID as tool_use_id,
    line.durationMs as duration_ms,
    line.messageCount as message_count,
    line.url,
    line.upgradeNudge as upgrade_nudge,
    line.compactMetadata.trigger as compact_trigger,
    line.compactMetadata.preTokens as compact_pre_tokens,
    line.compactMetadata.postTokens as compact_post_tokens,
    line.compactMetadata.durationMs as compact_duration_ms,
    line.compactMetadata.preservedSegment.headUuid as compact_preserved_head_uuid,
    line.compactMetadata.preservedSegment.anchorUuid as compact_preserved_anchor_uuid,
    line.compactMetadata.preservedSegment.tailUuid as compact_preserved_tail_uuid,
    line.compactMetadata.preCompactDiscoveredTools as compact_pre_discovered_tools,
    line.hookAdditionalContext as hook_additional_context,
    line.pendingBackgroundAgentCount as pending_background_agent_count,
    line.cronKind as cron_kind,
    line.compactMetadata.cumulativeDroppedTokens as compact_cumulative_dropped_tokens,
    line.compactMetadata.preservedMessages.anchorUuid as compact_preserved_msgs_anchor_uuid,
    line.compactMetadata.preservedMessages.uuids as compact_preserved_msg_uuids,
    line.compactMetadata.preservedMessages.allUuids as compact_preserved_msg_all_uuids
from parsed
