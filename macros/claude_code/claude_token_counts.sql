{% macro claude_token_counts(usage) -%}
    {%- set write_5m = sessionmart.token_count(usage ~ '.cache_creation.ephemeral_5m_input_tokens') -%}
    {%- set write_1h = sessionmart.token_count(usage ~ '.cache_creation.ephemeral_1h_input_tokens') -%}
    {%- set write = sessionmart.token_count(
        'coalesce(' ~ usage ~ '.cache_creation_input_tokens, ' ~ write_5m ~ ' + ' ~ write_1h ~ ')'
    ) -%}
    struct_pack(
        input := {{ sessionmart.token_count(usage ~ '.input_tokens') }},
        output := {{ sessionmart.token_count(usage ~ '.output_tokens') }},
        cache_read := {{ sessionmart.token_count(usage ~ '.cache_read_input_tokens') }},
        cache_write := {{ write }},
        cache_write_1h := least({{ write_1h }}, {{ write }})
    )
{%- endmacro %}


{# The keys of a usage object that claude_token_counts() reads, for json_transform. #}
{% macro claude_count_keys() -%}
    "input_tokens": "bigint", "output_tokens": "bigint",
    "cache_read_input_tokens": "bigint", "cache_creation_input_tokens": "bigint",
    "cache_creation": {"ephemeral_5m_input_tokens": "bigint", "ephemeral_1h_input_tokens": "bigint"}
{%- endmacro %}
