{% macro token_count(count) -%}
    least(greatest({{ count }}, 0), 1000000000000000)
{%- endmacro %}
