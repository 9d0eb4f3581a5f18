{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'root_session_id'}) }}

with readings as (
    select
        timeline.entry_id,
        threads.root_session_id,
        timeline.written_at as observed_at,
        -- Early releases know one limit, and do not name it.
        coalesce(parsed.rate_limits.limit_id, 'codex') as limit_id,
        parsed.rate_limits.plan_type,
        unnest([parsed.rate_limits.primary, parsed.rate_limits.secondary], recursive := true) -- noqa: AL03
    from {{ ref('int_codex__timeline') }} as timeline
    inner join {{ ref('stg_codex__lines') }} as parsed on timeline.entry_id = parsed.entry_id
    inner join {{ ref('int_codex__threads') }} as threads on timeline.thread_id = threads.thread_id
    where timeline.kind = 'count' and not timeline.is_copy and {{ in_linked_sessions('timeline.thread_id') }}
),

windows as (
    select * from readings
    where isfinite(used_percent) and window_minutes is not null
    qualify row_number() over (partition by entry_id, window_minutes order by used_percent, resets_at) = 1
)

-- A line can be archived more than once: under a second path, or in a second spelling.
select
    min(entry_id) as entry_id,
    root_session_id,
    limit_id,
    plan_type,
    window_minutes,
    used_percent,
    observed_at,
    coalesce(
        try(make_timestamp_ms(resets_at * 1000)), try(observed_at + to_seconds(resets_in_seconds))
    ) as resets_at
from windows
group by all
