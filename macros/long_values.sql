{# The character that stands on both sides of a marker, where the archive set a long value apart. #}
{% macro long_value_mark() -%}
    chr(64976)
{%- endmacro %}


{# A text with an ellipsis in place of each long value. #}
{% macro shortened(text) -%}
    regexp_replace({{ text }}, '\x{FDD0}[^\x{FDD0}]*\x{FDD0}', '…', 'g')
{%- endmacro %}
