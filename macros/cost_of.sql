{# The part of cost_usd in the rows that meet a condition: 0 if there are none, and null if none has a price. #}
{% macro cost_of(condition) -%}
    case when bool_or({{ condition }}) then sum(cost_usd) filter (where {{ condition }}) else 0 end
{%- endmacro %}
