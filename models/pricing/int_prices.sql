select
    model as price_key,
    effective_date,
    if(row_number() over by_date = 1, date '-infinity', effective_date) as valid_from,
    lead(effective_date, 1, date 'infinity') over by_date as valid_until,
    'list' as price_source,
    input, output, cache_write_5m, cache_write_1h, cache_read,
    long_context_threshold,
    long_context_input as long_input,
    long_context_output as long_output,
    cast(cache_write_5m * long_context_input / input as decimal(14, 9)) as long_cache_write_5m,
    cast(cache_write_1h * long_context_input / input as decimal(14, 9)) as long_cache_write_1h,
    cast(cache_read * long_context_input / input as decimal(14, 9)) as long_cache_read,
    fast_multiplier,
    price_key like 'claude-%' and not regexp_matches(price_key, '^claude-(3-|[a-z]+-4(-[1-5])?$)') as has_geo_premium,
    price_key like 'claude-%' and not regexp_matches(price_key, '^claude-(3-|[a-z]+-4(-1)?$)') as has_region_premium,
    'auto' as cloud_region
from {{ ref('list_prices') }}
window by_date as (partition by model order by effective_date nulls first)
