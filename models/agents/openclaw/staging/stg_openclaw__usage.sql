{{ config(meta={'refresh': 'new_lines'}) }}

with spellings as (
    select
        entry_id,
        json_transform(
            usage_json,
            '{
                "input": "bigint", "inputTokens": "bigint", "input_tokens": "bigint",
                "promptTokens": "bigint", "prompt_tokens": "bigint", "prompt_n": "bigint",
                "output": "bigint", "outputTokens": "bigint", "output_tokens": "bigint",
                "completionTokens": "bigint", "completion_tokens": "bigint", "predicted_n": "bigint",
                "timings": {"prompt_n": "bigint", "predicted_n": "bigint"},
                "cacheRead": "bigint", "cache_read": "bigint", "cache_read_input_tokens": "bigint",
                "cached_input_tokens": "bigint", "cached": "bigint", "cached_tokens": "bigint",
                "cacheWrite": "bigint", "cache_write": "bigint", "cache_creation_input_tokens": "bigint",
                "cache_write_input_tokens": "bigint",
                "cacheWrite1h": "bigint", "cache_creation": {"ephemeral_1h_input_tokens": "bigint"},
                "input_tokens_details": {"cached_tokens": "bigint", "cache_write_tokens": "bigint"},
                "prompt_tokens_details": {
                    "cached_tokens": "bigint", "cache_write_tokens": "bigint", "cache_creation_input_tokens": "bigint"
                },
                "cost": {
                    "input": "decimal(18,12)", "output": "decimal(18,12)", "total": "decimal(18,12)",
                    "cacheRead": "decimal(18,12)", "cacheWrite": "decimal(18,12)"
                }
            }'
        ) as raw,
        (usage_json ->> '$.usageReport.state') = 'unavailable' as is_unavailable
    from {{ ref('stg_openclaw__lines') }}
    where usage_json is not null
),

available as (
    select
        entry_id,
        raw.cost,
        if(is_unavailable, null, raw) as said
    from spellings
),

buckets as (
    select
        entry_id,
        cost,
        said.input as uncached_input,
        coalesce(
            said.inputtokens, said.input_tokens, said.prompttokens, said.prompt_tokens,
            said.prompt_n, said.timings.prompt_n
        ) as vendor_input,
        coalesce(
            said.output, said.outputtokens, said.output_tokens, said.completiontokens, said.completion_tokens,
            said.predicted_n, said.timings.predicted_n
        ) as output,
        coalesce(said.cacheread, said.cache_read, said.cache_read_input_tokens) as read_apart,
        coalesce(
            said.cachewrite, said.cache_write, said.cache_creation_input_tokens, said.cache_write_input_tokens
        ) as write_apart,
        -- In OpenAI's spellings the cached tokens are part of the input figure.
        coalesce(
            said.cached_input_tokens, said.cached, said.cached_tokens,
            said.input_tokens_details.cached_tokens, said.prompt_tokens_details.cached_tokens
        ) as read_within,
        coalesce(
            said.input_tokens_details.cache_write_tokens,
            said.prompt_tokens_details.cache_write_tokens,
            said.prompt_tokens_details.cache_creation_input_tokens
        ) as write_within,
        coalesce(said.cachewrite1h, said.cache_creation.ephemeral_1h_input_tokens) as write_1h
    from available
)

select
    entry_id,
    coalesce(uncached_input, vendor_input, output, read_apart, read_within, write_apart, write_within)
    is not null as has_counts,
    {{ token_count(
        'coalesce(uncached_input, ' ~ token_count('vendor_input')
        ~ ' - ' ~ token_count('read_within') ~ ' - ' ~ token_count('write_within') ~ ')'
    ) }} as input_tokens,
    {{ token_count('output') }} as output_tokens,
    {{ token_count('coalesce(read_apart, read_within)') }} as cache_read_tokens,
    {{ token_count('coalesce(write_apart, write_within)') }} as cache_write_tokens,
    least({{ token_count('write_1h') }}, cache_write_tokens) as cache_write_1h_tokens,
    -- The client writes 0 when its catalogue has no price for the model.
    case
        when cost.total > 0
            then struct_pack(
                    input := cost.input,
                    output := cost.output,
                    cache_read := cost.cacheread,
                    cache_write := cost.cachewrite,
                    web_search := cast(0 as decimal(18, 12)),
                    total := cost.total
                )
    end as recorded_cost
from buckets
