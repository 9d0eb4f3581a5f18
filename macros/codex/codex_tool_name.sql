{# The name of a tool. The built-in ones that have none go by the type of their item or event. #}
{% macro codex_tool_name(name, type) -%}
    case
        when {{ type }} in ('exec_command_end', 'CommandExecution') then 'exec_command'
        when {{ type }} in ('patch_apply_end', 'FileChange') then 'apply_patch'
        else coalesce({{ name }}, regexp_replace({{ type }}, '_call$', ''))
    end
{%- endmacro %}
