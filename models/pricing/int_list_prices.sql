with published as (
    select * exclude (source) from {{ ref('list_prices') }}
    union all by name
    select catalog_prices.* replace (cast(catalog_prices.peak_hours as integer[]) as peak_hours)
    from {{ ref('catalog_prices') }} as catalog_prices
    anti join {{ ref('list_prices') }} as checked on catalog_prices.model = checked.model
)

select
    model as price_key,
    -- A model's first row also covers all earlier days.
    case
        when row_number() over (partition by model order by effective_date nulls first) = 1
            then date '-infinity'
        else effective_date
    end as valid_from,
    * exclude (model)
from published
