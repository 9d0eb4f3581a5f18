{% macro token_cost(tokens, long_tokens, rate) -%}
    {%- set short_tokens = '(' ~ tokens ~ ') - (' ~ long_tokens ~ ')' -%}
    cast(
        (
            {%- for count, price in [(short_tokens, rate), (long_tokens, 'long_context_' ~ rate)] %}
            {{ '+' if not loop.first }} if(
                is_free_refusal or {{ count }} = 0,
                0,
                cast({{ count }} as decimal(20, 0))
                * cast(price.{{ price }} * cast(multiplier as decimal(20, 6)) as decimal(18, 9))
            )
            {%- endfor %}
        ) * 0.000001 as decimal(30, 12)
    )
{%- endmacro %}
