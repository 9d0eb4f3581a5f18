select
    usage_date,
    owner,
    team,
    project,
    model,
    cast(sum(call_count) as bigint) as calls,
    cast(sum(case when cost_usd is null then call_count else 0 end) as bigint) as unpriced_calls,
    cast(sum(input_tokens) as bigint) as input_tokens,
    cast(sum(output_tokens) as bigint) as output_tokens,
    cast(sum(cache_read_tokens) as bigint) as cache_read_tokens,
    cast(sum(cache_write_tokens) as bigint) as cache_write_tokens,
    cast(sum(cost_usd) as decimal(28, 12)) as cost_usd,
    agent
from {{ ref('fleet_events') }}
group by all
