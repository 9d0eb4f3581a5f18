-- The figures that the status line prints, as one JSON object. Times are seconds since 1970.
with clock as (
    select
        time_zone,
        cast(timezone(time_zone, now()) as date) as today
    from sessionmart_internal.int_settings
),

today as (
    select {
        'cost_usd': sum(cost_usd),
        'unpriced_calls': sum(unpriced_calls),
        'ends_at': (select epoch(timezone(time_zone, cast(today + 1 as timestamp))) from clock)
    } as figures
    from daily_costs
    where local_date = (select today from clock)
),

last_window as (
    select {
        'cost_usd': sum(cost_usd),
        'unpriced_calls': sum(unpriced_calls),
        'ends_at': epoch(block_ends_at)
    } as figures
    from block_costs
    where agent = 'claude_code' and block_ends_at is not null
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
    'today', (select figures from today),
    'window', (select figures from last_window),
    'sessions', (select coalesce(json_group_object(session_id, figures), '{}') from latest_sessions)
) as status
