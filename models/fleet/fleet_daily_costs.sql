select
    usage_date,
    owner,
    team,
    project,
    model,
    count(*) as calls,
    count(*) - count(cost_usd) as unpriced_calls,
    cast(sum(input_tokens) as bigint) as input_tokens,
    cast(sum(output_tokens) as bigint) as output_tokens,
    cast(sum(cache_read_tokens) as bigint) as cache_read_tokens,
    cast(sum(cache_write_tokens) as bigint) as cache_write_tokens,
    cast(sum(cost_usd) as decimal(28, 12)) as cost_usd
from {{ ref('fleet_events') }}
group by all
