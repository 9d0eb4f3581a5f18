{# What is open in the IDE, reminders and hook feedback all come in front of what the person typed. #}
{% macro without_client_text(text) -%}
    {%- set tags = '(ide_opened_file|ide_selection|system-reminder)' -%}
    regexp_replace({{ text }}, '(?s)^(\s*<{{ tags }}>.*?(</{{ tags }}>|$))*(\s*Stop hook feedback:.*)?', '')
{%- endmacro %}


{# The text of a queued command's prompt, which is a string or an array of blocks. #}
{% macro queued_prompt(prompt) -%}
    coalesce(
        array_to_string(
            list_transform(
                json_transform({{ prompt }}, '[{"type": "varchar", "text": "varchar"}]'),
                lambda block: case when block.type = 'text' then block.text else '[' || block.type || ']' end
            ),
            chr(10)
        ),
        {{ prompt }} ->> '$'
    )
{%- endmacro %}


{# The id in the name of a subagent's file, agent-<id>.jsonl, or null for any other file. #}
{% macro subagent_id_of(path) -%}
    nullif(regexp_extract({{ path }}, '[/\\]agent-([^/\\]+?)\.(jsonl|meta\.json)[^/\\]*$', 1), '')
{%- endmacro %}
