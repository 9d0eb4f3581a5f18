{# ISO 8601 text as a UTC timestamp, or null. Text without an offset is taken to be UTC already. #}
{% macro to_utc(text) -%}
    case
        when {{ text }} like '____-__-__%Z' then try_cast({{ text }} as timestamp)
        -- A direct cast to timestamp would discard an offset instead of applying it.
        when regexp_matches({{ text }}, '^\d{4}-.*:\d\d(\.\d+)? ?[+-]\d\d(:?\d\d)?$')
            then timezone('UTC', try_cast({{ text }} as timestamptz))
        when {{ text }} like '____-__-__%' then try_cast({{ text }} as timestamp)
    end
{%- endmacro %}


{# A UTC timestamp as the wall-clock time of the zone in which days are cut. #}
{% macro to_local(utc) -%}
    timezone((select settings.time_zone from {{ ref('int_settings') }} as settings), timezone('UTC', {{ utc }}))
{%- endmacro %}
