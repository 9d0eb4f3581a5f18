{% macro gemini_tool_kind(name) -%}
    case
        when {{ name }} in ('read_file', 'read_many_files') then 'read'
        when {{ name }} in ('replace', 'edit', 'notebook_edit') then 'edit'
        when {{ name }} = 'write_file' then 'write'
        when {{ name }} = 'run_shell_command' then 'shell'
        when {{ name }} in ('glob', 'grep_search', 'search_file_content', 'list_directory') then 'search'
        when {{ name }} in ('web_fetch', 'web_search', 'google_web_search') then 'web'
        when {{ name }} in (
            'invoke_agent', 'delegate_to_agent', 'codebase_investigator', 'cli_help', 'generalist', 'agent', 'task'
        ) then 'subagent'
    end
{%- endmacro %}


{# What is kept of a call's JSON arguments. #}
{% macro gemini_tool_arguments(args) -%}
    list_transform(
        [json_transform({{ args }}, '{
            "file_path": "varchar", "dir_path": "varchar", "absolute_path": "varchar", "path": "varchar",
            "command": "varchar", "agent_name": "varchar", "subagent_type": "varchar",
            "content": "varchar", "old_string": "varchar", "new_string": "varchar"
        }')],
        lambda given: {
            'path': coalesce(given.file_path, given.dir_path, given.absolute_path, given.path),
            'command': given.command,
            'subagent_type': coalesce(given.agent_name, given.subagent_type),
            'lines_added': {{ sessionmart.lines_not_in('coalesce(given.new_string, given.content)', 'given.old_string') }},
            'lines_removed': {{ sessionmart.lines_not_in('given.old_string', 'given.new_string') }}
        }
    )[1]
{%- endmacro %}


{# How a call ended, from its status and JSON response. A command that exits non-zero has the status `success`. #}
{% macro gemini_outcome(status, response) -%}
    case
        when regexp_matches(
            {{ response }} ->> '$.error',
            '^(\[Operation Cancelled\] Reason: )?(User (denied|did not allow)|Tool execution .*denied by policy)'
        ) then 'declined'
        when {{ status }} = 'cancelled' then 'interrupted'
        when {{ status }} = 'error' or ({{ response }} ->> '$.error') is not null then 'error'
        when regexp_matches(
            {{ response }} ->> '$.output',
            '\nExit Code: -?[1-9]\d*(\n(Signal|Background PIDs|Process Group PGID): .*)*(\n</untrusted_context>)?\s*$'
        ) then 'error'
        else 'ok'
    end
{%- endmacro %}
