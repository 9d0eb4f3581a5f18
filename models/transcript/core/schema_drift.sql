with found as (
    select
        'line' as kind,
        type as type_name,
        entry_id
    from {{ ref('entries') }}
    where coalesce(type, '') not in {{ line_types_with_tables() }}

    union all

    select
        'user_block' as kind,
        block_type as type_name,
        entry_id
    from {{ ref('user_content_blocks') }}
    where coalesce(block_type, '') not in ('text', 'tool_result', 'image', 'document')

    union all

    select
        'assistant_block' as kind,
        block_type as type_name,
        entry_id
    from {{ ref('assistant_content_blocks') }}
    where coalesce(block_type, '') not in ('text', 'thinking', 'redacted_thinking', 'tool_use')

    union all

    select
        'attachment' as kind,
        attachment_type as type_name,
        entry_id
    from {{ ref('attachment_entries') }}
    where
        coalesce(attachment_type, '') not in (
            'auto_mode', 'auto_mode_exit', 'command_permissions', 'compact_file_reference', 'date_change',
            'deferred_tools_delta', 'diagnostics', 'directory', 'dynamic_skill', 'edited_text_file', 'file',
            'goal_status', 'hook_additional_context', 'hook_blocking_error', 'hook_cancelled',
            'hook_non_blocking_error', 'hook_permission_decision', 'hook_stopped_continuation',
            'hook_success', 'hook_system_message', 'invoked_skills', 'mcp_instructions_delta',
            'nested_memory', 'plan_file_reference', 'plan_mode', 'plan_mode_exit', 'queued_command',
            'read_truncation_notice', 'skill_listing', 'task_reminder', 'task_status', 'todo_reminder',
            'total_tokens_reminder', 'ultrathink_effort'
        )
)

select
    kind,
    coalesce(type_name, '(none)') as type_name,
    count(*) as occurrences,
    min(entry_id) as example_entry_id
from found
group by all
