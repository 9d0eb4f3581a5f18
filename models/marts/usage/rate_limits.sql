with readings as (
    select
        agent,
        limit_id,
        window_minutes,
        resets_at,
        count(*) as readings,
        min(observed_at) as first_observed_at,
        max((observed_at, used_percent, plan_type)) as latest,
        max(used_percent) as peak_used_percent
    from {{ ref('int_agent_limits') }}
    where limit_id is not null and window_minutes between 1 and 1e6 and resets_at is not null
        and observed_at is not null
    group by all
),

-- The time of a reset drifts a little from reading to reading.
gaps as (
    select
        *,
        resets_at > lag(resets_at) over (partition by agent, limit_id, window_minutes order by resets_at)
        + interval 5 minute as is_next_window
    from readings
),

numbered as (
    select
        *,
        count(case when is_next_window then 1 end) over (
            partition by agent, limit_id, window_minutes order by resets_at
        ) as window_no
    from gaps
),

windows as (
    select
        agent,
        limit_id,
        window_minutes,
        arg_max(resets_at, (latest, resets_at)) as resets_at,
        sum(readings)::bigint as readings,
        min(first_observed_at) as first_observed_at,
        max(latest) as latest,
        max(peak_used_percent) as peak_used_percent
    from numbered
    group by agent, limit_id, window_minutes, window_no
)

select
    agent,
    limit_id,
    window_minutes,
    resets_at - to_minutes(window_minutes) as window_started_at,
    resets_at,
    latest[3] as plan_type,
    latest[2] as used_percent,
    peak_used_percent,
    first_observed_at,
    latest[1] as last_observed_at,
    {{ to_local('latest[1]') }}::date as local_date,
    readings
from windows
