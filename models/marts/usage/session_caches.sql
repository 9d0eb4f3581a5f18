{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with last_calls as (
    select
        session_id,
        max(occurred_at) as last_call_at,
        arg_max_null(context_tokens, seq) as cached_tokens,
        arg_max_null(cache_read_usd_per_mtok, seq) / 1e6 as read_usd_per_token,
        -- The last write tells how long the cache lasts, and what writing it costs.
        arg_max(cache_write_1h_tokens > 0, seq) filter (where cache_write_tokens > 0) as lasts_an_hour,
        arg_max_null(cache_write_cost_usd / cache_write_tokens, seq) filter (where cache_write_tokens > 0)
            as write_usd_per_token
    from {{ ref('billing_events') }}
    where
        {{ in_changed_sessions('session_id') }}
        and call_type = 'response'
        and context_tokens > 0
        and ctx_session_id = session_id
        and trigger_source is distinct from 'subagent'
    group by session_id
)

select
    session_id,
    last_call_at,
    last_call_at + to_minutes(case when lasts_an_hour then 60 else 5 end) as expires_at,
    cached_tokens,
    try_cast(cached_tokens * (write_usd_per_token - read_usd_per_token) as decimal(18, 9)) as rewrite_cost_usd
from last_calls
where lasts_an_hour is not null
