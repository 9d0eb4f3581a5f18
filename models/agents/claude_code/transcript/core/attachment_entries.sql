with parsed as (
    select
        entry_id,
        json_transform(payload, '{
            "attachment": {
                "type": "varchar",
                "hookName": "varchar",
                "toolUseID": "varchar",
                "hookEvent": "varchar",
                "stdout": "varchar",
                "stderr": "varchar",
                "exitCode": "integer",
                "command": "varchar",
                "durationMs": "bigint",
                "decision": "varchar",
                "filename": "varchar",
                "displayPath": "varchar",
                "path": "varchar",
                "allowedTools": "json",
                "reminderType": "varchar",
                "isSubAgent": "boolean",
                "planFilePath": "varchar",
                "planExists": "boolean",
                "isInitial": "boolean",
                "skillCount": "integer",
                "skillDir": "varchar",
                "skillNames": "json",
                "skills": "json",
                "itemCount": "integer",
                "files": "json",
                "isNew": "boolean",
                "newDate": "varchar",
                "addedNames": "json",
                "addedLines": "json",
                "removedNames": "json",
                "addedBlocks": "json",
                "level": "varchar",
                "prompt": "json",
                "commandMode": "varchar",
                "readdedNames": "json",
                "text": "varchar",
                "banner": "varchar",
                "met": "boolean",
                "condition": "varchar",
                "sentinel": "boolean",
                "reason": "varchar",
                "iterations": "integer",
                "tokens": "bigint",
                "taskId": "varchar",
                "taskType": "varchar",
                "description": "varchar",
                "status": "varchar",
                "deltaSummary": "varchar",
                "outputFilePath": "varchar",
                "timestamp": "varchar",
                "origin": "json",
                "source_uuid": "varchar",
                "isMeta": "boolean",
                "pendingMcpServers": "json",
                "autoModeConsentFlow": "boolean",
                "bashFirst": "boolean",
                "steerOnly": "boolean",
                "bypass": "boolean",
                "content": "json",
                "message": "varchar",
                "snippet": "varchar",
                "planContent": "varchar",
                "names": "json"
            }
        }').attachment as item
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'attachment'
),

classified as (
    select
        entry_id,
        item,
        item.type as kind,
        kind in (
            'hook_success', 'hook_non_blocking_error', 'hook_blocking_error', 'hook_cancelled'
        ) as is_hook_run,
        is_hook_run or kind in (
            'hook_additional_context', 'hook_permission_decision',
            'hook_stopped_continuation', 'hook_system_message'
        ) as is_hook
    from parsed
)

-- Kinds use the same key for different things, so each column names the kinds that fill it.
select
    entry_id,
    kind as attachment_type,
    case when is_hook then item.hookName end as hook_name,
    case when is_hook or kind = 'read_truncation_notice' then item.toolUseID end as tool_use_id,
    case when is_hook then item.hookEvent end as hook_event,
    case
        when kind = 'hook_stopped_continuation' then item.message
        when kind = 'hook_additional_context' and json_type(item.content) = 'ARRAY'
            then array_to_string(item.content ->> '$[*]', chr(10))
        when is_hook and kind != 'hook_permission_decision' then item.content ->> '$'
    end as hook_content,
    case when is_hook_run then item.stdout end as hook_stdout,
    case when is_hook_run then item.stderr end as hook_stderr,
    case when is_hook_run then item.exitCode end as hook_exit_code,
    case when is_hook_run then item.command end as hook_command,
    case when is_hook_run then item.durationMs end as hook_duration_ms,
    case when kind = 'hook_permission_decision' then item.decision end as decision,
    case
        when kind in ('file', 'edited_text_file', 'compact_file_reference') then item.filename
        when kind = 'plan_file_reference' then item.planFilePath
    end as filename,
    case kind
        when 'file' then item.content ->> '$.file.content'
        when 'edited_text_file' then item.snippet
        when 'plan_file_reference' then item.planContent
    end as file_content_text,
    case when kind = 'file' then item.content end as file_content_metadata,
    case
        -- DuckDB turns a long `in` into a join, and would then parse every line for any query at all.
        when regexp_full_match(kind, 'file|directory|compact_file_reference|dynamic_skill|nested_memory')
            then item.displayPath
    end as display_path,
    case when kind = 'directory' then item.path end as directory_path,
    case when kind = 'directory' then item.content ->> '$' end as directory_content,
    case when kind = 'command_permissions' then item.allowedTools end as command_allowed_tools,
    case when kind = 'plan_mode' then item.reminderType end as plan_reminder_type,
    case when kind = 'plan_mode' then item.isSubAgent end as plan_is_sub_agent,
    case when kind in ('plan_mode', 'plan_mode_exit') then item.planFilePath end as plan_file_path,
    case when kind in ('plan_mode', 'plan_mode_exit') then item.planExists end as plan_exists,
    case when kind = 'skill_listing' then item.content ->> '$' end as skill_listing_content,
    case when kind = 'skill_listing' then item.isInitial end as skill_listing_is_initial,
    case when kind = 'skill_listing' then item.skillCount end as skill_listing_count,
    case when kind = 'dynamic_skill' then item.skillDir end as skill_dir,
    case kind
        when 'dynamic_skill' then item.skillNames
        when 'skill_listing' then item.names
    end as skill_names,
    case when kind = 'invoked_skills' then item.skills end as invoked_skills,
    case when kind in ('task_reminder', 'todo_reminder') then item.content end as task_reminder_content,
    case when kind in ('task_reminder', 'todo_reminder') then item.itemCount end as task_reminder_item_count,
    case when kind = 'diagnostics' then item.files end as diagnostics_files,
    case when kind = 'diagnostics' then item.isNew end as diagnostics_is_new,
    case when kind = 'date_change' then item.newDate end as date_change_new_date,
    case when kind = 'deferred_tools_delta' then item.addedNames end as deferred_added_names,
    case when kind = 'deferred_tools_delta' then item.addedLines end as deferred_added_lines,
    case when kind = 'deferred_tools_delta' then item.removedNames end as deferred_removed_names,
    case when kind = 'mcp_instructions_delta' then item.addedNames end as mcp_added_names,
    case when kind = 'mcp_instructions_delta' then item.addedBlocks end as mcp_added_blocks,
    case when kind = 'mcp_instructions_delta' then item.removedNames end as mcp_removed_names,
    case when kind = 'ultrathink_effort' then item.level end as ultrathink_level,
    case when kind = 'queued_command' then {{ queued_prompt('item.prompt') }} end as queued_command_prompt,
    case when kind = 'queued_command' then item.commandMode end as queued_command_mode,
    case when kind = 'nested_memory' then item.path end as nested_memory_path,
    case when kind = 'nested_memory' then item.content ->> '$.type' end as nested_memory_memory_type,
    case when kind = 'nested_memory' then item.content ->> '$.content' end as nested_memory_content,
    case
        when kind = 'nested_memory'
            then try_cast(item.content ->> '$.contentDiffersFromDisk' as boolean)
    end as nested_memory_differs_from_disk,
    case when kind = 'deferred_tools_delta' then item.readdedNames end as deferred_readded_names,
    case when kind = 'total_tokens_reminder' then item.text end as reminder_text,
    case when kind = 'read_truncation_notice' then item.banner end as truncation_banner,
    case when kind = 'goal_status' then item.met end as goal_met,
    case when kind = 'goal_status' then item.condition end as goal_condition,
    case when kind = 'goal_status' then item.sentinel end as goal_sentinel,
    case when kind = 'goal_status' then item.reason end as goal_reason,
    case when kind = 'goal_status' then item.iterations end as goal_iterations,
    case when kind = 'goal_status' then item.durationMs end as goal_duration_ms,
    case when kind = 'goal_status' then item.tokens end as goal_tokens,
    case when kind = 'task_status' then item.taskId end as task_id,
    case when kind = 'task_status' then item.taskType end as task_type,
    case when kind = 'task_status' then item.description end as task_description,
    case when kind = 'task_status' then item.status end as task_status,
    case when kind = 'task_status' then item.deltaSummary end as task_delta_summary,
    case when kind = 'task_status' then item.outputFilePath end as task_output_file_path,
    case when kind = 'queued_command' then {{ to_utc('item.timestamp') }} end as queued_command_timestamp,
    case when kind = 'queued_command' then item.origin end as queued_command_origin,
    case when kind = 'queued_command' then item.source_uuid end as queued_command_source_uuid,
    case when kind = 'queued_command' then item.isMeta end as queued_command_is_meta,
    case when kind = 'deferred_tools_delta' then item.pendingMcpServers end as deferred_pending_mcp_servers,
    case when kind = 'auto_mode' then item.reminderType end as auto_mode_reminder_type,
    case when kind = 'auto_mode' then item.autoModeConsentFlow end as auto_mode_consent_flow,
    case when kind in ('auto_mode', 'auto_mode_exit') then item.bashFirst end as auto_mode_bash_first,
    case when kind in ('auto_mode', 'auto_mode_exit') then item.steerOnly end as auto_mode_steer_only,
    case when kind = 'auto_mode' then item.bypass end as auto_mode_bypass
from classified
