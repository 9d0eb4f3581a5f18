-- A warning only: a model can be newer than the price list, and then its cost is null.
{{ config(severity='warn') }}

select distinct responses.model
from {{ ref('assistant_entries') }} as responses
anti join {{ ref('model_pricing') }} as prices on responses.model = prices.model
where responses.model != '<synthetic>' and responses.is_api_error_message is not true
