{#
    Four counts as the list [uncached input, cache read, cache write, output].
    The client's input contains the cache. One that is smaller than the cache cannot, and is taken as it is.
#}
{% macro copilot_counts(input, cache_read, cache_write, output) -%}
    {%- set all_input = sessionmart.token_count(input) -%}
    {%- set read = sessionmart.token_count(cache_read) -%}
    {%- set write = sessionmart.token_count(cache_write) -%}
    [
        {{ all_input }}
        - case when {{ all_input }} >= {{ read }} + {{ write }} then {{ read }} + {{ write }} else 0 end,
        {{ read }},
        {{ write }},
        {{ sessionmart.token_count(output) }}
    ]
{%- endmacro %}
