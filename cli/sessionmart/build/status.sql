-- The figures that the status line prints, as one JSON object. Times are seconds since 1970.
with clock as (
    select
        cast(timezone(time_zone, now()) as date) as local_date,
        epoch(timezone(time_zone, cast(local_date + 1 as timestamp))) as day_ends_at
    from sessionmart_internal.int_settings
),

today as (
    select
        sum(costs.cost_usd) as cost_usd,
        sum(costs.unpriced_calls) as unpriced_calls,
        clock.day_ends_at as ends_at
    from clock
    left join daily_costs as costs on clock.local_date = costs.local_date
    group by clock.day_ends_at
),

last_window as (
    select
        sum(cost_usd) as cost_usd,
        sum(unpriced_calls) as unpriced_calls,
        epoch(block_ends_at) as ends_at
    from block_costs
    where agent = 'claude_code' and block_started_at <= timezone('UTC', now())
    group by block_ends_at
    order by block_ends_at desc
    limit 1
),

-- An older session that is resumed is among these after its next call.
latest_sessions as (
    select
        costs.session_id,
        {
            'cost_usd': costs.cost_usd,
            'unpriced_calls': costs.unpriced_calls,
            'cache_expires_at': epoch(caches.expires_at),
            'rewrite_cost_usd': caches.rewrite_cost_usd
        } as figures
    from session_costs as costs
    left join session_caches as caches on costs.session_id = caches.session_id
    where costs.agent = 'claude_code'
    order by costs.last_call_at desc
    limit 500
)

select json_object(
    'today', (select today from today),
    'window', (select last_window from last_window),
    'sessions', (select coalesce(json_group_object(session_id, figures), '{}') from latest_sessions)
) as status
