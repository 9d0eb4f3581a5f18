{{ config(materialized='tracked_view') }}

with spellings as (
    select
        price_key as model,
        price_key
    from {{ ref('int_prices') }}
    union
    select
        model,
        price_key
    from {{ ref('int_priced_calls') }}
)

select
    spellings.model,
    cast(prices.input as double) as input_per_mtok,
    cast(prices.output as double) as output_per_mtok,
    cast(prices.cache_write_5m as double) as cache_creation_5m_per_mtok,
    cast(prices.cache_write_1h as double) as cache_creation_1h_per_mtok,
    cast(prices.cache_read as double) as cache_read_per_mtok,
    prices.effective_date
from spellings
inner join {{ ref('int_prices') }} as prices on spellings.price_key = prices.price_key
where
    cast(now() at time zone 'UTC' as date) >= prices.valid_from
    and cast(now() at time zone 'UTC' as date) < prices.valid_until
