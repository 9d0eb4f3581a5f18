select alias, model as price_key
from {{ ref('model_aliases') }}
