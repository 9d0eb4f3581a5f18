{% macro fleet_folder() -%}
    {{ return((var('sessionmart_fleet', '') or env_var('SESSIONMART_FLEET', '')).rstrip('/')) }}
{%- endmacro %}


{# Not the machine's zone: the same folder must give the same days wherever it is built. #}
{% macro fleet_time_zone() -%}
    {{ return(var('sessionmart_timezone', '') or env_var('SESSIONMART_TIMEZONE', '') or 'UTC') }}
{%- endmacro %}
