-- Format 1 gave some gateway and OpenClaw calls other ids, and billed some lines that are no calls. So where
-- a newer export has seen the same line, whoever made it, its calls are the ones that count.
-- A format that is too new is refused first: {{ ref('int_fleet__team_spans') }}
with new_events as (
    select
        event_id,
        session_id,
        occurred_at
    from {{ fleet_files('billing_events') }}
    where format_version > 1
),

seen_lines as (
    select
        session_id,
        occurred_at
    from new_events
    union all
    select
        session_id,
        {{ fleet_unnest('reply_times') }} as occurred_at
    from {{ fleet_files('sessions') }}
),

unmatched as (
    select
        old_events.event_id,
        old_events.session_id,
        old_events.occurred_at
    from {{ fleet_files('billing_events') }} as old_events
    anti join new_events on old_events.event_id = new_events.event_id
    where old_events.format_version = 1
)

select distinct unmatched.event_id as old_event_id
from unmatched
semi join seen_lines
    on unmatched.session_id = seen_lines.session_id
        and unmatched.occurred_at is not distinct from seen_lines.occurred_at
