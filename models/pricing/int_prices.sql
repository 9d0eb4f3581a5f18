{%- set region = var('sessionmart_cloud_region', '') or env_var('SESSIONMART_CLOUD_REGION', '') or 'auto' -%}

-- The bookkeeping of every tracked table needs the archive: {{ ref('landed_batches') }}

-- A period begins whenever a model's list price, contract or discount changes.
with periods as (
    select
        price_key,
        valid_from
    from {{ ref('int_list_prices') }}
    union
    select
        price_key,
        valid_from
    from {{ ref('int_contract_prices') }}
    union
    select
        price_key,
        valid_from
    from {{ ref('int_discounts') }}
),

-- Of the discounts that have begun, the one that names the model most closely counts.
discounted_periods as (
    select
        periods.price_key,
        periods.valid_from,
        coalesce(
            arg_max(discounts.share_paid, (discounts.closeness, discounts.valid_from, discounts.row_no)), 1
        ) as share_paid
    from periods
    left join {{ ref('int_discounts') }} as discounts
        on periods.price_key = discounts.price_key and periods.valid_from >= discounts.valid_from
    group by all
),

-- A contract rate is final. A rate that the contract leaves out is the list rate times a share: that of the
-- contract's input or output rate, or else what the discount leaves.
terms as (
    select
        periods.*,
        listed, -- noqa: RF02
        contract, -- noqa: RF02
        coalesce(contract.input / nullif(listed.input, 0), periods.share_paid) as input_share,
        coalesce(contract.output / nullif(listed.output, 0), periods.share_paid) as output_share
    from discounted_periods as periods
    left join {{ ref('int_list_prices') }} as listed
        on periods.price_key = listed.price_key and periods.valid_from >= listed.valid_from
    left join {{ ref('int_contract_prices') }} as contract
        on periods.price_key = contract.price_key and periods.valid_from >= contract.valid_from
    qualify row_number() over (
            partition by periods.price_key, periods.valid_from
            order by listed.valid_from desc, contract.valid_from desc
        ) = 1
),

rates as (
    select
        price_key,
        valid_from,
        nullif(greatest(valid_from, listed.effective_date), date '-infinity') as effective_date,
        case when contract.input is not null or share_paid < 1 then 'contract' else 'list' end
            as price_source,
        listed.provider,
        coalesce(contract.input, listed.input * input_share)::decimal(18, 9) as input,
        coalesce(contract.output, listed.output * output_share)::decimal(18, 9) as output,
        coalesce(contract.cache_read, listed.cache_read * input_share)::decimal(18, 9) as cache_read,
        coalesce(contract.cache_write_5m, listed.cache_write_5m * input_share)::decimal(18, 9)
            as cache_write_5m,
        coalesce(contract.cache_write_1h, listed.cache_write_1h * input_share)::decimal(18, 9)
            as cache_write_1h,
        coalesce(contract.long_context_threshold, listed.long_context_threshold) as long_context_threshold,
        coalesce(contract.long_context_input, listed.long_context_input * input_share)::decimal(18, 9)
            as long_input,
        coalesce(contract.long_context_output, listed.long_context_output * output_share)::decimal(18, 9)
            as long_output,
        coalesce(contract.fast_multiplier, listed.fast_multiplier)::decimal(6, 4) as fast_multiplier,
        listed.flex_multiplier,
        listed.ultrafast_multiplier,
        case when contract.input is null then listed.peak_hours end as peak_hours,
        listed.peak_multiplier
    from terms
)

select
    *,
    lead(valid_from, 1, date 'infinity') over (partition by price_key order by valid_from) as valid_until,
    -- In a long context the cache rates rise as the input rate does.
    coalesce(try_cast(cache_read / input * long_input as decimal(14, 9)), cache_read) as long_cache_read,
    coalesce(try_cast(cache_write_5m / input * long_input as decimal(14, 9)), cache_write_5m)
        as long_cache_write_5m,
    coalesce(try_cast(cache_write_1h / input * long_input as decimal(14, 9)), cache_write_1h)
        as long_cache_write_1h,
    -- OpenAI published no rate for these two in fast mode with a long context.
    price_key not in ('gpt-5.4', 'gpt-5.5') as has_fast_long_context,
    -- US-only inference costs more from Claude 4.6 on, a regional cloud endpoint from 4.5 on.
    price_key like 'claude-%' as is_claude,
    is_claude and not regexp_full_match(price_key, 'claude-([0-3].*|[a-z]+-4(-[1-5])?)') as has_geo_premium,
    is_claude and not regexp_full_match(price_key, 'claude-([0-3].*|[a-z]+-4(-1)?)') as has_region_premium,
    case
        when {{ quoted(region | lower) }} in ('auto', 'regional', 'global') then {{ quoted(region | lower) }}
        else error({{ quoted('SESSIONMART_CLOUD_REGION is "' ~ region ~ '": use auto, regional or global') }})
    end as cloud_region
from rates
