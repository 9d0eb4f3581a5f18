{# Any text as a SQL string. #}
{% macro quoted(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{# The folder of the user's own CSV files. The sample has none: its build never reads the home folder. #}
{% macro config_dir() %}
    {% set chosen = var('sessionmart_config', '') %}
    {% if chosen or target.name == 'sample' %}
        {{ return(chosen or none) }}
    {% endif %}
    {% set home = env_var('HOME', '') or env_var('USERPROFILE', '') %}
    {% set config_home = env_var('XDG_CONFIG_HOME', '') or home ~ '/.config' %}
    {{ return(env_var('SESSIONMART_CONFIG', '') or config_home ~ '/sessionmart') }}
{% endmacro %}
