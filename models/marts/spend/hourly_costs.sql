{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

select
    session_id,
    date_trunc('hour', occurred_at) as utc_hour,
    -- A call at the very end of a five-hour block is still in it, unlike the rest of that hour.
    occurred_at = utc_hour as is_on_the_hour,
    local_date,
    cast(hour({{ to_local('occurred_at') }}) as integer) as local_hour,
    agent,
    project,
    git_branch,
    coalesce(model, case when call_type = 'web_search' then '(web search)' else '(unknown)' end) as model,
    price_key,
    coalesce(turn_idx, origin_turn_idx) as turn_idx,
    turn_idx is null and origin_turn_idx is not null as is_background,
    coalesce(trigger_source = 'subagent', false) as is_delegated,
    case when is_delegated then coalesce(subagent_type, '(unnamed)') end as subagent_type,
    skill,
    mcp_server,
    trigger_source,
    min(occurred_at) as first_call_at,
    max(occurred_at) as last_call_at,
    cast(sum(call_count) as bigint) as calls,
    cast(coalesce(sum(call_count) filter (where cost_usd is null), 0) as bigint) as unpriced_calls,
    cast(sum(input_tokens) as bigint) as input_tokens,
    cast(sum(output_tokens) as bigint) as output_tokens,
    cast(sum(cache_read_tokens) as bigint) as cache_read_tokens,
    cast(sum(cache_write_tokens) as bigint) as cache_write_tokens,
    cast(sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens) as bigint)
        as total_tokens,
    sum(input_cost_usd) as input_cost_usd,
    sum(output_cost_usd) as output_cost_usd,
    sum(cache_read_cost_usd) as cache_read_cost_usd,
    sum(cache_write_cost_usd) as cache_write_cost_usd,
    sum(web_search_cost_usd) as web_search_cost_usd,
    sum(cost_usd) as cost_usd
from {{ ref('billing_events') }}
where {{ in_changed_sessions('session_id') }}
group by all
