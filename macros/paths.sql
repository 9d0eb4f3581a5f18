{# The id in the name of a subagent's file, agent-<id>.jsonl, or null for any other file. #}
{% macro subagent_id_of(path) -%}
    nullif(regexp_extract({{ path }}, '[/\\]agent-([^/\\]+?)\.(jsonl|meta\.json)[^/\\]*$', 1), '')
{%- endmacro %}


{# Whether a path is a folder or lies below it. #}
{% macro is_within(path, folder) -%}
    starts_with(replace({{ path }}, '\', '/') || '/', replace({{ folder }}, '\', '/') || '/')
{%- endmacro %}


{# The repository of a worktree kept in one of the usual places inside it; any other path as it is. #}
{% macro without_worktree(path) -%}
    regexp_replace({{ path }}, '[/\\]\.(claude[/\\])?worktrees[/\\].*$', '')
{%- endmacro %}
