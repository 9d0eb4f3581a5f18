{% macro token_count(count) -%}
    least(greatest({{ count }}, 0), {{ sessionmart.max_token_count() }})
{%- endmacro %}


{% macro max_token_count() -%}
    1000000000000
{%- endmacro %}
