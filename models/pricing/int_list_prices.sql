select
    model as price_key,
    -- A model's first row also covers all earlier days.
    case
        when row_number() over (partition by model order by effective_date nulls first) = 1 then date '-infinity'
        else effective_date
    end as valid_from,
    * exclude (model, source)
from {{ ref('list_prices') }}
