{%- set region = var('sessionmart_cloud_region', '') or env_var('SESSIONMART_CLOUD_REGION', '') or 'auto' -%}

with list_rates as (
    select
        *,
        -- A model's first row also covers all earlier days.
        if(
            row_number() over (partition by model order by effective_date nulls first) = 1,
            date '-infinity',
            effective_date
        ) as valid_from
    from {{ ref('list_prices') }}
),

-- A period begins whenever a model's list price, contract or discount changes.
periods as (
    select
        model as price_key,
        valid_from
    from list_rates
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

terms as (
    select
        periods.price_key,
        periods.valid_from,
        (
            select arg_max(rates, rates.valid_from) -- noqa: RF02
            from list_rates as rates
            where rates.model = periods.price_key and rates.valid_from <= periods.valid_from
        ) as listed,
        (
            select arg_max(rates, rates.valid_from) -- noqa: RF02
            from {{ ref('int_contract_prices') }} as rates
            where rates.price_key = periods.price_key and rates.valid_from <= periods.valid_from
        ) as contract,
        (
            select arg_max(cuts.share_paid, (cuts.closeness, cuts.valid_from, cuts.row_no))
            from {{ ref('int_discounts') }} as cuts
            where cuts.price_key = periods.price_key and cuts.valid_from <= periods.valid_from
        ) as share_paid
    from periods
),

-- A contract is the price after any discount. Rates it leaves out keep their list ratio to those it gives.
rates as (
    select
        price_key,
        valid_from,
        nullif(greatest(valid_from, listed.effective_date), date '-infinity') as effective_date,
        if(contract is not null or share_paid < 1, 'contract', 'list') as price_source,
        {%- for rate, base in [
            ('input', 'input'),
            ('output', 'output'),
            ('cache_write_5m', 'input'),
            ('cache_write_1h', 'input'),
            ('cache_read', 'input'),
            ('long_context_input', 'input'),
            ('long_context_output', 'output'),
        ] %}
            coalesce(
                contract.{{ rate }},
                cast(
                    listed.{{ rate }} * coalesce(contract.{{ base }} / listed.{{ base }}, share_paid, 1)
                    as decimal(18, 9)
                )
            ) as {{ rate }},
        {%- endfor %}
        coalesce(contract.long_context_threshold, listed.long_context_threshold) as long_context_threshold,
        cast(coalesce(contract.fast_multiplier, listed.fast_multiplier) as decimal(6, 4)) as fast_multiplier
    from terms
)

select
    *,
    lead(valid_from, 1, date 'infinity') over (partition by price_key order by valid_from) as valid_until,
    {%- for rate in ['cache_write_5m', 'cache_write_1h', 'cache_read'] %}
        try_cast({{ rate }} / input * long_context_input as decimal(14, 9)) as long_context_{{ rate }},
    {%- endfor %}
    -- US-only inference costs more from Claude 4.6 on, a regional cloud endpoint from 4.5 on.
    price_key like 'claude-%' as is_claude,
    is_claude and not regexp_full_match(price_key, 'claude-(3-.*|[a-z]+-4(-[1-5])?)') as has_geo_premium,
    is_claude and not regexp_full_match(price_key, 'claude-(3-.*|[a-z]+-4(-1)?)') as has_region_premium,
    case
        when {{ quoted(region | lower) }} in ('auto', 'regional', 'global') then {{ quoted(region | lower) }}
        else error({{ quoted('SESSIONMART_CLOUD_REGION is "' ~ region ~ '": use auto, regional or global') }})
    end as cloud_region
from rates
-- The bookkeeping of every tracked table needs the archive: {{ ref('landed_batches') }}
