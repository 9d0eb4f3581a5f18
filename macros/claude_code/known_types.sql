{# The line types that have a model named after them, such as `pr-link` for pr_link_entries, as a SQL list. #}
{% macro line_types_with_tables() %}
    {% set line_types = [] %}
    {% for node in graph.get('nodes', {}).values() if 'transcript' in node.fqn and node.name.endswith('_entries') %}
        {% do line_types.append(node.name.removesuffix('_entries') | replace('_', '-')) %}
    {% endfor %}
    {{ return(line_types | sort) }}
{% endmacro %}


{% macro attachment_types_with_columns() -%}
    [
        'auto_mode', 'auto_mode_exit', 'command_permissions', 'compact_file_reference', 'date_change',
        'deferred_tools_delta', 'diagnostics', 'directory', 'dynamic_skill', 'edited_text_file', 'file',
        'goal_status', 'hook_additional_context', 'hook_blocking_error', 'hook_cancelled',
        'hook_non_blocking_error', 'hook_permission_decision', 'hook_stopped_continuation',
        'hook_success', 'hook_system_message', 'invoked_skills', 'mcp_instructions_delta',
        'nested_memory', 'plan_file_reference', 'plan_mode', 'plan_mode_exit', 'queued_command',
        'read_truncation_notice', 'skill_listing', 'task_reminder', 'task_status', 'todo_reminder',
        'total_tokens_reminder', 'ultrathink_effort'
    ]
{%- endmacro %}
