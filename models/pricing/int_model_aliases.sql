with file_rows as (
    select
        place,
        row_no,
        alias,
        model
    from {{ ref('stg_user_files') }}
    where file_name = 'aliases.csv'
),

bare_rows as (
    select
        * replace (lower(alias) as alias),
        {{ bare_model_id('model') }} as price_key
    from file_rows
),

own_aliases as (
    select
        *,
        arg_min(price_key, row_no) over (partition by alias) as first_price_key
    from bare_rows
)

select distinct
    alias,
    price_key
from own_aliases
where
    case
        when price_key <> first_price_key
            then error(place || to_json(alias) || ' is already an alias of ' || first_price_key)
        when price_key not in (select prices.price_key from {{ ref('int_prices') }} as prices)
            then error(place || model || ' has no price; correct it or add it to prices.csv')
        else true
    end

union all

select
    alias,
    model as price_key
from {{ ref('model_aliases') }}
where alias not in (select own_aliases.alias from own_aliases)
