{# The first of a JSON value's dotted paths that holds a non-empty string or a number, as text. #}
{% macro first_text(json, paths) -%}
    coalesce(
        {%- for path in paths %}
        nullif(json_value({{ json }}, '$.{{ path }}') ->> '$', ''){{ ',' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}
