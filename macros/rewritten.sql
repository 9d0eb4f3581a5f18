{# A text after each [regular expression, replacement] of `rules`, in order. #}
{% macro rewritten(text, rules) -%}
    {{ 'regexp_replace(' * rules | length }}{{ text }}
    {%- for pattern, replacement in rules %},
        '{{ pattern }}', '{{ replacement }}', 'g')
    {%- endfor %}
{%- endmacro %}
