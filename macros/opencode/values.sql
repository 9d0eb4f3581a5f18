{# Epoch milliseconds as a UTC timestamp, or null if they are no time that a client could have written. #}
{% macro opencode_time(milliseconds) -%}
    epoch_ms(case when {{ milliseconds }} between 0 and 7e12 then {{ milliseconds }} end)
{%- endmacro %}


{# The json_transform structure of a part, which is a record of its own in 1.x and an item of `content` in 2.x. #}
{% macro opencode_part_fields() -%}
    "type": "varchar", "text": "varchar", "id": "varchar", "callID": "varchar", "name": "varchar", "tool": "varchar",
    "time": {"created": "bigint", "completed": "bigint", "updated": "bigint"},
    "state": {
        "status": "varchar", "input": "json", "error": "json", "output": "varchar", "content": [{"text": "varchar"}],
        "time": {"start": "bigint", "end": "bigint"},
        "metadata": {
            "exit": "bigint", "sessionId": "varchar", "filediff": {"additions": "bigint", "deletions": "bigint"}
        }
    }
{%- endmacro %}


{# The text of a JSON error, which is a string or an object. #}
{% macro opencode_error_text(error) -%}
    coalesce({{ error }} ->> '$.data.message', {{ error }} ->> '$.message', {{ error }} ->> '$')
{%- endmacro %}


{# How a tool call ended, or null while it runs. A command that exits non-zero has the status `completed`. #}
{% macro opencode_outcome(state) -%}
    case
        when {{ state }}.status = 'completed' and {{ state }}.metadata.exit <> 0 then 'error'
        when {{ state }}.status = 'completed' then 'ok'
        when {{ state }}.status is distinct from 'error' then null
        when regexp_matches(
            {{ sessionmart.opencode_error_text(state ~ '.error') }},
            '^(Error: )?The user (rejected permission|dismissed|has specified a rule)'
        ) then 'declined'
        when regexp_matches({{ sessionmart.opencode_error_text(state ~ '.error') }}, '^Tool execution (aborted|interrupted)')
            then 'interrupted'
        else 'error'
    end
{%- endmacro %}


{# What is kept of a call's JSON arguments. #}
{% macro opencode_tool_arguments(input) -%}
    list_transform(
        [json_transform({{ input }}, '{
            "filePath": "varchar", "path": "varchar", "command": "varchar", "subagent_type": "varchar",
            "agent": "varchar", "content": "varchar", "oldString": "varchar", "newString": "varchar"
        }')],
        lambda given: {
            'path': coalesce(given.filePath, given.path),
            'command': given.command,
            'subagent_type': coalesce(given.subagent_type, given.agent),
            'lines_added': {{ sessionmart.lines_not_in('coalesce(given.newString, given.content)', 'given.oldString') }},
            'lines_removed': {{ sessionmart.lines_not_in('given.oldString', 'given.newString') }}
        }
    )[1]
{%- endmacro %}
