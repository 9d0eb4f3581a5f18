{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with responses as (
    select
        event_id,
        session_id,
        ctx_session_id,
        seq,
        turn_idx,
        occurred_at,
        local_date,
        project,
        model,
        price_key,
        cache_miss_reason,
        cache_read_tokens,
        context_tokens,
        input_tokens + cache_write_tokens as uncached_tokens,
        input_cost_usd + cache_write_cost_usd as uncached_cost_usd,
        cache_read_usd_per_mtok,
        lag(seq) over conversation as previous_seq,
        lag(occurred_at) over conversation as previous_call_at,
        lag(price_key) over conversation as previous_price_key,
        lag(least(cache_read_tokens + cache_write_tokens, context_tokens)) over conversation as cached_tokens,
        lag(if(cache_write_tokens > 0, cache_write_1h_tokens > 0, null) ignore nulls) over conversation
            as was_cached_for_an_hour
    from {{ ref('billing_events') }}
    where
        {{ in_changed_sessions('session_id') }}
        and call_type = 'response'
        and seq is not null
        and context_tokens > 0
        -- Old clients mix several subagents into the session's own file, where none can be followed.
        and not (agent = 'claude_code' and trigger_source = 'subagent' and subagent_id is null)
    window conversation as (partition by ctx_session_id order by seq, event_id)
),

breaks as (
    select
        *,
        least(least(cached_tokens, context_tokens) - cache_read_tokens, uncached_tokens) as missed_tokens,
        date_diff('millisecond', previous_call_at, occurred_at) as idle_ms
    from responses
    where
        previous_seq is not null
        -- The end of a prompt shifts a little in the ordinary course of a conversation.
        and missed_tokens >= greatest(2000, cached_tokens / 20)
        -- A refusal can be free.
        and coalesce(uncached_cost_usd > 0, true)
),

compactions as (
    select
        session_id as ctx_session_id,
        seq
    from {{ ref('int_messages') }}
    where {{ in_changed_sessions() }} and entry_type = 'compact_summary'
    union all
    select
        ctx_session_id,
        seq
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }} and call_type in ('compaction', 'summary')
)

select
    breaks.event_id,
    breaks.session_id,
    breaks.ctx_session_id,
    breaks.turn_idx,
    breaks.occurred_at,
    breaks.local_date,
    breaks.project,
    breaks.model,
    case
        when compactions.seq >= breaks.previous_seq then 'compaction'
        when breaks.price_key <> breaks.previous_price_key then 'model switch'
        when breaks.idle_ms > if(breaks.was_cached_for_an_hour, 60, 5) * 60000 then 'idle'
        else coalesce(replace(nullif(breaks.cache_miss_reason, 'unavailable'), '_', ' '), 'unknown')
    end as cause,
    breaks.cache_miss_reason as stated_reason,
    breaks.idle_ms,
    breaks.missed_tokens,
    try_cast(
        breaks.missed_tokens
        * (breaks.uncached_cost_usd / breaks.uncached_tokens - breaks.cache_read_usd_per_mtok / 1e6)
        as decimal(18, 9)
    ) as extra_cost_usd
from breaks
asof left join compactions
    on breaks.ctx_session_id = compactions.ctx_session_id and breaks.seq >= compactions.seq
