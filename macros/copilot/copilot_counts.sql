{#
    Four counts as the list [uncached input, cache read, cache write, output]. The client's input contains the cache.
    One that is smaller than the cache cannot, and is taken as it is.
#}
{% macro copilot_counts(input, cache_read, cache_write, output) -%}
    list_transform(
        [list_transform([{{ input }}, {{ cache_read }}, {{ cache_write }}, {{ output }}], lambda n: {{ sessionmart.token_count('n') }})],
        lambda n: [case when n[1] >= n[2] + n[3] then n[1] - n[2] - n[3] else n[1] end, n[2], n[3], n[4]]
    )[1]
{%- endmacro %}
