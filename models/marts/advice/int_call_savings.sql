{{ config(materialized='ephemeral') }}

{%- set long_context = 150000 -%}
{%- set compacted_context = 40000 -%}
{%- set summary = 5000 %}

with calls as (
    select
        events.*,
        breaks.cause,
        breaks.idle_ms,
        breaks.missed_tokens,
        breaks.extra_cost_usd,
        events.cache_write_tokens - events.cache_write_1h_tokens as cache_write_5m_tokens,
        events.input_tokens + events.cache_write_tokens as uncached_tokens,
        coalesce((events.input_cost_usd + events.cache_write_cost_usd) / nullif(uncached_tokens, 0), 0)
            as uncached_rate,
        coalesce(events.cache_read_cost_usd / nullif(events.cache_read_tokens, 0), 0) as read_rate,
        coalesce(events.output_cost_usd / nullif(events.output_tokens, 0), 0) as output_rate,
        events.cost_usd - coalesce(events.web_search_cost_usd, 0) as token_cost_usd
    from {{ ref('billing_events') }} as events
    left join {{ ref('cache_breaks') }} as breaks
        on events.event_id = breaks.event_id and {{ in_changed_sessions('breaks.session_id') }}
    where {{ in_changed_sessions('events.session_id') }} and events.cost_usd > 0
),

-- Every five-minute write takes part: one that an hour would have spared gains, and the others lose.
cache_lifetimes as (
    select
        event_id,
        'cache_lifetime' as advice,
        coalesce(cause = 'idle' and idle_ms <= 3600000, false) as is_occurrence,
        case when is_occurrence then least(missed_tokens, cache_write_5m_tokens) else 0 end as spared_tokens,
        spared_tokens * (cache_write_5m_usd_per_mtok - cache_read_usd_per_mtok) / 1e6 as spent,
        spent
        - (cache_write_5m_tokens - spared_tokens)
        * (cache_write_1h_usd_per_mtok - cache_write_5m_usd_per_mtok) / 1e6 as saving
    from calls
    -- The agents in which the lifetime is a setting.
    where agent in ('claude_code', 'openclaw') and cache_write_5m_tokens > 0
),

cold_resumes as (
    select
        event_id,
        'cold_resume' as advice,
        extra_cost_usd as spent,
        extra_cost_usd * least((context_tokens - {{ compacted_context }}) / missed_tokens, 1) as saving
    from calls
    where cause = 'idle' and idle_ms > 3600000 and context_tokens > {{ compacted_context }}
),

long_calls as (
    select
        calls.*,
        (calls.context_tokens - {{ compacted_context }} - 1) // {{ long_context - compacted_context }}
            as compactions,
        compactions - lag(compactions, 1, 0) over (
            partition by followed.ctx_session_id, followed.context_idx order by followed.call_idx
        ) as new_compactions,
        compactions * {{ long_context - compacted_context }} as dropped_tokens
    from calls
    inner join {{ ref('int_context_calls') }} as followed on calls.event_id = followed.event_id
    where {{ in_changed_sessions('followed.session_id') }} and calls.context_tokens > {{ long_context }}
),

-- A compaction drops the oldest tokens. It reads the context, writes a summary, and caches what is left.
long_contexts as (
    select
        event_id,
        'long_context' as advice,
        token_cost_usd as spent,
        least(dropped_tokens, cache_read_tokens) * read_rate
        + greatest(dropped_tokens - cache_read_tokens, 0) * uncached_rate
        - greatest(new_compactions, 0) * (
            {{ long_context }} * case when cache_read_tokens > 0 then read_rate else uncached_rate end
            + {{ summary }} * output_rate
            + {{ compacted_context }} * greatest(uncached_rate - read_rate, 0)
        ) as saving
    from long_calls
),

newest_sonnet as (
    select * from {{ ref('int_prices') }}
    where regexp_full_match(price_key, 'claude-sonnet-\d(-\d)?')
    order by price_key desc, valid_from desc
    limit 1
),

subagent_models as (
    select
        calls.event_id,
        'subagent_model' as advice,
        calls.price_key as subject,
        calls.token_cost_usd as spent,
        spent - (
            calls.input_tokens * sonnet.input
            + calls.output_tokens * sonnet.output
            + calls.cache_read_tokens * sonnet.cache_read
            + calls.cache_write_5m_tokens * sonnet.cache_write_5m
            + calls.cache_write_1h_tokens * sonnet.cache_write_1h
        ) / 1e6 as saving
    from calls
    cross join newest_sonnet as sonnet
    where
        calls.agent = 'claude_code'
        and calls.trigger_source = 'subagent'
        and calls.call_type = 'response'
        and regexp_matches(calls.price_key, '^claude-')
        and not regexp_matches(calls.price_key, 'sonnet|haiku')
),

fast_calls as (
    select
        calls.event_id,
        'fast_mode' as advice,
        calls.price_key as subject,
        calls.token_cost_usd as spent,
        spent * (1 - 1 / prices.fast_multiplier) as saving
    from calls
    asof inner join {{ ref('int_prices') }} as prices
        on calls.price_key = prices.price_key
            and coalesce(cast(calls.occurred_at as date), date '9999-12-31') >= prices.valid_from
    where calls.is_fast and prices.fast_multiplier > 1
),

savings as (
    select * exclude (spared_tokens) from cache_lifetimes
    union all by name
    select * from cold_resumes
    union all by name
    select * from long_contexts
    union all by name
    select * from subagent_models
    union all by name
    select * from fast_calls
)

select
    calls.session_id,
    calls.local_date,
    calls.project,
    calls.agent,
    savings.advice,
    calls.ctx_session_id,
    calls.seq,
    savings.subject,
    coalesce(savings.is_occurrence, true) as is_occurrence,
    -- Decimals add up alike in any order.
    cast(savings.spent as decimal(30, 9)) as cost_usd,
    cast(savings.saving as decimal(30, 9)) as saving_usd
from savings
inner join calls on savings.event_id = calls.event_id
where savings.saving is not null
