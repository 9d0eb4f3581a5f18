{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

-- Items lie end to end, and a call's rate changes at three places along them: where its cache read, its cache
-- write and its context end. One pass over a day's places gives the cost of everything up to each. An item
-- costs the difference between its two ends, so no call is ever paired with an item.
with events as (
    select
        *,
        input_tokens + cache_read_tokens + cache_write_tokens as prompt_tokens,
        list_sum([input_cost_usd, cache_read_cost_usd, cache_write_cost_usd]) as prompt_cost_usd
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }}
),

calls as (
    select
        events.event_id,
        events.ctx_session_id,
        events.local_date,
        events.cache_read_tokens,
        events.cache_write_tokens,
        events.context_tokens,
        followed.context_idx,
        followed.call_idx,
        followed.tokens_per_place,
        coalesce(events.cache_read_cost_usd / nullif(events.cache_read_tokens, 0), 0) as read_rate,
        coalesce(events.cache_write_cost_usd / nullif(events.cache_write_tokens, 0), 0) as write_rate,
        coalesce(events.input_cost_usd / nullif(events.input_tokens, 0), 0) as input_rate,
        -- The last call of a context on a day names that day.
        first(followed.call_idx) over later_that_day as day_idx,
        count(*) over later_that_day as calls,
        sum(events.prompt_cost_usd) over later_that_day as later_cost_usd
    from events
    inner join {{ ref('int_context_calls') }} as followed on events.event_id = followed.event_id
    -- Counts that add up several requests have no single place in the context.
    where {{ in_changed_sessions('followed.session_id') }} and events.prompt_tokens = events.context_tokens
    window later_that_day as (
        partition by events.ctx_session_id, followed.context_idx, events.local_date
        order by followed.call_idx desc rows unbounded preceding
    )
),

items as (
    select * from {{ ref('int_context_items') }}
    where {{ in_changed_sessions('session_id') }}
),

days as (
    select
        ctx_session_id,
        context_idx,
        day_idx,
        local_date,
        max(later_cost_usd) as cost_usd,
        lag(day_idx, 1, 0) over (partition by ctx_session_id, context_idx order by day_idx)
            as previous_day_idx
    from calls
    group by ctx_session_id, context_idx, day_idx, local_date
),

-- An item is held by every call of its context from the one that added it.
held_items as (
    select
        items.ctx_session_id,
        items.item_idx,
        items.end_place as place,
        0 as rate_drop,
        days.day_idx,
        days.local_date,
        days.cost_usd as day_cost_usd,
        calls.calls,
        items.call_idx > days.previous_day_idx as is_first_day,
        calls.later_cost_usd is not null as is_priced
    from items
    inner join days
        on items.ctx_session_id = days.ctx_session_id
            and items.context_idx = days.context_idx
            and items.call_idx <= days.day_idx
    asof inner join calls
        on days.ctx_session_id = calls.ctx_session_id
            and days.day_idx = calls.day_idx
            and items.call_idx <= calls.call_idx
),

rate_changes as (
    select
        ctx_session_id,
        day_idx,
        unnest([cache_read_tokens, cache_read_tokens + cache_write_tokens, context_tokens])
        / tokens_per_place as place,
        unnest([read_rate - write_rate, write_rate - input_rate, input_rate]) * tokens_per_place as rate_drop
    from calls
),

places as (
    select * from rate_changes -- noqa: AM07
    union all by name
    select * from held_items
),

-- The sums are of decimals, so that they come out the same whichever other sessions are built with them.
swept as (
    select
        *,
        sum(cast(rate_drop * place as decimal(38, 15))) over so_far as cost_of_earlier_rates,
        cast(rate_drop as decimal(38, 24)) as exact_drop,
        sum(exact_drop) over whole_day - sum(exact_drop) over so_far as rate_here,
        cost_of_earlier_rates + place * rate_here as cost_so_far
    from places
    window
        whole_day as (partition by ctx_session_id, day_idx),
        so_far as (whole_day order by place, item_idx, rate_drop rows unbounded preceding)
    qualify item_idx is not null
),

-- The last item ends on the day's exact cost, so rounding loses nothing.
rounded as (
    select
        *,
        case
            when lead(is_priced) over along then cast(cost_so_far as decimal(35, 9))
            when is_priced then day_cost_usd
        end as cost_so_far_usd
    from swept
    window along as (partition by ctx_session_id, day_idx order by item_idx)
),

divided as (
    select
        items.session_id,
        rounded.local_date,
        items.project,
        items.agent,
        items.ctx_session_id,
        items.item_idx,
        items.seq,
        items.entry_id,
        items.source,
        items.tool_name,
        items.tool_use_id,
        items.mcp_server,
        items.target_path,
        items.command,
        items.program,
        items.tokens,
        rounded.calls,
        rounded.is_first_day,
        rounded.cost_so_far_usd - lag(rounded.cost_so_far_usd, 1, 0) over along as cost_usd
    from rounded
    inner join items on rounded.ctx_session_id = items.ctx_session_id and rounded.item_idx = items.item_idx
    window along as (partition by rounded.ctx_session_id, rounded.day_idx order by rounded.item_idx)
),

undivided as (
    select
        events.session_id,
        events.local_date,
        events.project,
        events.agent,
        events.ctx_session_id,
        cast(-row_number() over (partition by events.ctx_session_id order by events.event_id) as integer)
            as item_idx,
        events.seq,
        events.entry_id,
        'other' as source,
        events.prompt_tokens as tokens,
        events.call_count as calls,
        true as is_first_day,
        events.prompt_cost_usd as cost_usd
    from events
    anti join calls on events.event_id = calls.event_id
    where events.prompt_tokens > 0 or events.prompt_cost_usd > 0
)

select * from divided -- noqa: AM07
union all by name
select * from undivided
