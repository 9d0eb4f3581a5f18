{# A usage object as the list [input, cache read, cache write, output], with 0 for a count that it lacks. #}
{% macro codex_counts(usage) -%}
    list_transform(
        [
            {{ usage }}.input_tokens, {{ usage }}.cached_input_tokens, {{ usage }}.cache_write_input_tokens,
            {{ usage }}.output_tokens
        ],
        lambda n: {{ sessionmart.token_count('n') }}
    )
{%- endmacro %}
