with calls as not materialized (
    select * from {{ ref('stg_claude_code__calls') }}
    union all by name
    select * from {{ ref('stg_openclaw__calls') }}
),

-- Reading an id takes several regular expressions, so each spelling is read once.
spellings as (
    select
        model,
        {{ bare_model_id('model') }} as bare_id,
        regexp_matches(lower(model), 'claude-.*-fast\b') as names_fast_mode,
        regexp_extract(lower(model), '([a-z-]+)\.anthropic\.', 1) as bedrock_region
    from (select distinct model from calls) as models
),

model_ids as (
    select
        spellings.*,
        coalesce(exact_aliases.price_key, bare_aliases.price_key, spellings.bare_id) as price_key
    from spellings
    left join {{ ref('int_model_aliases') }} as exact_aliases on lower(spellings.model) = exact_aliases.alias
    left join {{ ref('int_model_aliases') }} as bare_aliases on spellings.bare_id = bare_aliases.alias
),

dated_calls as (
    select
        calls.*,
        model_ids.price_key,
        model_ids.names_fast_mode,
        model_ids.bedrock_region,
        -- A call without a time takes the newest rates.
        coalesce(cast(calls.called_at as date), date '9999-12-31') as utc_date
    from calls
    left join model_ids on calls.model = model_ids.model
),

modifiers as (
    select
        calls.*,
        prices as price, -- noqa: RF02
        if(len(calls.requests) > 0, calls.requests, [calls.tokens]) as own_requests,
        list_filter(
            own_requests,
            lambda request: request.input + request.cache_read + request.cache_write
            > prices.long_context_threshold
        ) as long_requests,
        coalesce(calls.service_tier = 'batch', false) as is_batch,
        coalesce(
            (calls.speed = 'fast' or calls.names_fast_mode)
            and not is_batch
            -- The speed is that of the model that answered; the one that declined may have no fast mode.
            and (calls.call_type <> 'declined' or prices.fast_multiplier is not null),
            false
        ) as is_fast,
        calls.inference_geo = 'us' and prices.has_geo_premium as is_us_only,
        prices.has_region_premium and case prices.cloud_region
            when 'auto' then calls.bedrock_region not in ('', 'global')
            when 'regional' then calls.bedrock_region <> 'global'
        end as is_regional,
        -- A refusal before any output became free, and later three categories were billed again.
        coalesce(
            calls.is_refusal
            and calls.tokens.output = 0
            and calls.utc_date >= date '2026-06-02'
            and (
                calls.utc_date < date '2026-09-24'
                or coalesce(calls.refusal_category, '') not in ('bio', 'frontier_llm', 'reasoning_extraction')
            ),
            false
        ) as is_free_refusal
    from dated_calls as calls
    left join {{ ref('int_prices') }} as prices
        on
            calls.price_key = prices.price_key
            and calls.utc_date >= prices.valid_from
            and calls.utc_date < prices.valid_until
),

-- Long context is tested on each request of a call. `long_*` are the tokens of those above the threshold.
quantities as (
    select
        *,
        cast(
            if(is_fast, price.fast_multiplier, 1)
            * if(is_us_only or is_regional, 1.1, 1)
            * if(is_batch, 0.5, 1) as decimal(9, 6)
        ) as multiplier,
        {%- for class in ['input', 'output', 'cache_read', 'cache_write', 'cache_write_1h'] %}
            case len(long_requests)
                when 0 then 0
                when len(own_requests) then tokens.{{ class }}
                else least(
                        tokens.{{ class }},
                        list_sum(list_transform(long_requests, lambda request: request.{{ class }}))
                    )
            end as long_{{ class }},
        {%- endfor %}
        {{ token_count('web_search_requests') }} as searches
    from modifiers
    where not (is_free_refusal and call_type = 'declined')
),

costs as (
    select
        *,
        {{ token_cost('tokens.input', 'long_input', 'input') }} as input_cost,
        {{ token_cost('tokens.output', 'long_output', 'output') }} as output_cost,
        {{ token_cost('tokens.cache_read', 'long_cache_read', 'cache_read') }} as cache_read_cost,
        {{ token_cost('tokens.cache_write_1h', 'long_cache_write_1h', 'cache_write_1h') }} as write_1h_cost,
        {{ token_cost(
            'tokens.cache_write - tokens.cache_write_1h',
            'long_cache_write - long_cache_write_1h',
            'cache_write_5m'
        ) }} as write_5m_cost,
        write_5m_cost + write_1h_cost as cache_write_cost,
        cast(searches as decimal(38, 0)) * 0.01 as web_search_cost,
        try_cast(
            input_cost + output_cost + cache_read_cost + cache_write_cost + web_search_cost as decimal(18, 12)
        ) as total_cost,
        case
            when is_free_refusal or call_type = 'web_search' and total_cost is not null then 'list'
            when has_counts and total_cost is not null then price.price_source
            when recorded_cost is not null then 'recorded'
        end as price_source
    from quantities
)

select
    entry_id,
    cast(call_idx as integer) as call_idx,
    call_type,
    model,
    price_key,
    tokens.input as input_tokens,
    tokens.output as output_tokens,
    tokens.cache_read as cache_read_tokens,
    tokens.cache_write as cache_write_tokens,
    tokens.cache_write_1h as cache_write_1h_tokens,
    searches as web_search_requests,
    own_requests[-1].input + own_requests[-1].cache_read + own_requests[-1].cache_write as context_tokens,
    is_fast,
    len(long_requests) > 0 as is_long_context,
    {%- for class in ['input', 'output', 'cache_read', 'cache_write', 'web_search'] %}
        case
            when price_source = 'recorded' then recorded_cost.{{ class }}
            when price_source is not null then cast({{ class }}_cost as decimal(18, 12))
        end as {{ class }}_cost_usd,
    {%- endfor %}
    case
        when price_source = 'recorded' then recorded_cost.total
        when price_source is not null then total_cost
    end as cost_usd,
    cast(if(is_long_context, price.long_context_cache_read, price.cache_read) * multiplier as decimal(18, 9))
        as cache_read_usd_per_mtok,
    price_source
from costs
