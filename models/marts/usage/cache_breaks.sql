{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with responses as (
    select
        events.*,
        followed.previous_seq,
        followed.previous_context_tokens,
        followed.compaction_seq,
        events.input_tokens + events.cache_write_tokens as uncached_tokens,
        events.input_cost_usd + events.cache_write_cost_usd as uncached_cost_usd,
        lag(events.occurred_at) over conversation as previous_call_at,
        lag(events.price_key) over conversation as previous_price_key,
        lag(events.is_fast) over conversation as was_fast,
        lag(events.cache_read_tokens) over conversation as previous_read_tokens,
        lag(least(events.cache_read_tokens + events.cache_write_tokens, events.context_tokens))
            over conversation as cached_tokens,
        lag(case when events.cache_write_tokens > 0 then events.cache_write_1h_tokens > 0 end ignore nulls)
            over conversation as was_cached_for_an_hour
    from {{ ref('billing_events') }} as events
    inner join {{ ref('int_context_calls') }} as followed on events.event_id = followed.event_id
    where {{ in_changed_sessions('events.session_id') }} and {{ in_changed_sessions('followed.session_id') }}
    window conversation as (partition by followed.ctx_session_id order by followed.call_idx)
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

-- What the previous response called, and what reached the conversation after it.
happenings as (
    select
        session_id,
        seq,
        tool_name as happening
    from {{ ref('ctx_tool_calls') }}
    where {{ in_changed_sessions() }} and tool_name in ('ToolSearch', 'Skill')
    union all
    select
        session_id,
        seq,
        entry_type as happening
    from {{ ref('int_entries') }}
    where {{ in_changed_sessions() }} and role = 'user'
),

preludes as (
    select
        breaks.event_id,
        list(happenings.happening) as happenings
    from happenings
    asof inner join breaks on happenings.session_id = breaks.ctx_session_id and happenings.seq < breaks.seq
    where happenings.seq >= breaks.previous_seq
    group by breaks.event_id
),

caused as (
    select
        breaks.*,
        case
            when breaks.compaction_seq is not null then 'compaction'
            when breaks.price_key <> breaks.previous_price_key then 'model switch'
            when breaks.idle_ms > case when breaks.was_cached_for_an_hour then 60 else 5 end * 60000
                then 'idle'
            when breaks.cache_miss_reason <> 'unavailable' then replace(breaks.cache_miss_reason, '_', ' ')
            when breaks.is_fast <> breaks.was_fast then 'speed switch'
            when 'ToolSearch' in preludes.happenings then 'tools loaded'
            when 'Skill' in preludes.happenings then 'skill loaded'
            when 'interrupt' in preludes.happenings then 'interrupt'
            when 'notification' in preludes.happenings then 'notification'
            when 'message' in preludes.happenings and breaks.cache_read_tokens = 0 then 'new preamble'
            when breaks.context_tokens < breaks.previous_context_tokens then 'history trimmed'
            when 'message' in preludes.happenings then 'history rewritten'
            when breaks.cache_read_tokens = breaks.previous_read_tokens then 'write missed'
            -- A conversation that never pays for a write has a cache that its provider keeps when it can.
            when breaks.was_cached_for_an_hour is null then 'provider miss'
            else 'unknown'
        end as cause
    from breaks
    left join preludes on breaks.event_id = preludes.event_id
)

select
    event_id,
    session_id,
    ctx_session_id,
    turn_idx,
    occurred_at,
    local_date,
    project,
    model,
    cause,
    cache_miss_reason as stated_reason,
    idle_ms,
    missed_tokens,
    try_cast(
        missed_tokens * (uncached_cost_usd / uncached_tokens - cache_read_usd_per_mtok / 1e6)
        as decimal(18, 9)
    ) as extra_cost_usd,
    agent,
    seq,
    case cause
        when 'compaction' then 'The history was replaced by a summary, which had to be cached anew.'
        when 'model switch' then 'Each model has its own cache.'
        when 'idle' then 'The pause was longer than the cache lives: five minutes, or one hour.'
        when 'tools changed' then 'The API says that the tools changed, as when an MCP server connects.'
        when 'system changed' then 'The API says that the system prompt changed.'
        when 'messages changed' then 'The API says that an earlier message changed.'
        when 'speed switch' then 'Fast mode was turned on or off, and each speed has its own cache.'
        when 'tools loaded' then 'It followed a tool search, which adds tools ahead of the conversation.'
        when 'skill loaded' then 'It followed the start of a skill, which can change tools or effort.'
        when 'interrupt' then 'It followed an interruption, after which earlier messages were sent changed.'
        when 'notification' then 'It followed a background task''s notification, which opens a new turn.'
        when 'new preamble'
            then 'A new prompt found nothing cached: probably a restart, or a new system prompt or setting.'
        when 'history trimmed'
            then 'The context shrank: old thinking or results were dropped, or it was rewound.'
        when 'history rewritten'
            then 'A new prompt found only the start cached: probably the client changed earlier messages.'
        when 'write missed' then 'The older cache was read, but not what the previous call had added to it.'
        when 'provider miss' then 'Nothing changed. This provider''s automatic cache does not promise a hit.'
        when 'unknown' then 'Nothing in the transcript explains it. The provider may have evicted the cache.'
        else 'The API gave this reason.'
    end as explanation
from caused
