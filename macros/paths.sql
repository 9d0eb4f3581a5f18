{# Whether a path is a folder or lies below it. #}
{% macro is_within(path, folder) -%}
    starts_with(replace({{ path }}, '\', '/') || '/', replace({{ folder }}, '\', '/') || '/')
{%- endmacro %}


{# One spelling of a folder. On Windows the drive's case and the separator change even within a session. #}
{% macro plain_path(path) -%}
    case
        when regexp_matches({{ path }}, '^[A-Za-z]:[/\\]')
            then upper({{ path }}[1]) || replace({{ path }}[2:], '/', '\')
        else {{ path }}
    end
{%- endmacro %}


{# The repository of a worktree kept in one of the usual places, inside it or beside it; any other path as it is. #}
{% macro without_worktree(path) -%}
    regexp_replace({{ path }}, '([/\\]\.(claude[/\\])?|([^/\\])[-.])worktrees[/\\].*$', '\3')
{%- endmacro %}


{# A path that a tool was given, resolved against the working directory if it is relative. #}
{% macro absolute_path(path, cwd) -%}
    case
        when {{ cwd }} is null or regexp_matches({{ path }}, '^([/\\~]|[A-Za-z]:)') then {{ path }}
        when {{ path }} in ('', '.') then {{ cwd }}
        else {{ cwd }} || case when contains({{ cwd }}, '\') then '\' else '/' end
            || regexp_replace({{ path }}, '^\.[/\\]', '')
    end
{%- endmacro %}
