{{ config(materialized='tracked_view') }}

-- Each block's start depends on the one before, so the starts are found by walking the active hours.
with recursive active_hours as (
    select
        agent,
        utc_hour,
        min(first_call_at) as first_call_at,
        max(last_call_at) as last_call_at
    from {{ ref('hourly_costs') }}
    -- The agents whose plans count use in windows of five hours.
    where agent in ('claude_code', 'codex') and utc_hour is not null
    group by agent, utc_hour, is_on_the_hour
),

linked_hours as materialized (
    select
        hours.agent,
        hours.utc_hour,
        hours.first_call_at,
        later.first_call_at as next_opening_at,
        -- After more than five idle hours a block opens whatever came before, so the walk can begin at
        -- all such places at once.
        coalesce(
            hours.first_call_at - interval 5 hour
            > lag(hours.last_call_at) over (partition by hours.agent order by hours.first_call_at),
            true
        ) as follows_gap
    from active_hours as hours
    asof left join active_hours as later
        on hours.agent = later.agent and hours.utc_hour + interval 5 hour < later.first_call_at
),

openings as (
    select * from linked_hours
    where follows_gap
    union all
    select linked_hours.*
    from openings
    inner join linked_hours
        on openings.agent = linked_hours.agent and openings.next_opening_at = linked_hours.first_call_at
    where not linked_hours.follows_gap
)

select
    hourly.agent,
    openings.utc_hour as block_started_at,
    openings.utc_hour + interval 5 hour as block_ends_at,
    hourly.local_date,
    hourly.project,
    hourly.session_id,
    max(hourly.last_call_at) as last_call_at,
    cast(sum(hourly.calls) as bigint) as calls,
    cast(sum(hourly.output_tokens) as bigint) as output_tokens,
    cast(sum(hourly.total_tokens) as bigint) as total_tokens,
    sum(hourly.cost_usd) as cost_usd,
    cast(sum(hourly.unpriced_calls) as bigint) as unpriced_calls,
    min(hourly.first_call_at) as first_call_at
from {{ ref('hourly_costs') }} as hourly
asof left join openings on hourly.agent = openings.agent and hourly.first_call_at >= openings.first_call_at
group by all
