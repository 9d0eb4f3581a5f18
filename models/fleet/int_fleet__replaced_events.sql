-- Format 1 gave some gateway and OpenClaw calls other ids, and billed some lines that are no calls. So where
-- a newer export has seen the same lines, its calls are the ones that count.
-- A format that is too new is refused first: {{ ref('int_fleet__team_spans') }}
with new_events as (
    select
        event_id,
        session_id,
        occurred_at
    from {{ fleet_files('billing_events') }}
    where format_version > 1
),

new_sessions as (
    select * from {{ fleet_files('sessions') }}
    where format_version > 1
),

unmatched as (
    select
        old_events.event_id,
        old_events.session_id,
        old_events.occurred_at,
        old_events.owner,
        old_events.is_subagent
    from {{ fleet_files('billing_events') }} as old_events
    anti join new_events on old_events.event_id = new_events.event_id
    where old_events.format_version = 1
)

-- The same moment of the same session, whoever exported it.
select unmatched.event_id as old_event_id
from unmatched
inner join new_events
    on unmatched.session_id = new_events.session_id and unmatched.occurred_at = new_events.occurred_at

union

-- Within a stretch that its owner has exported again. That machine may lack a subagent's file, though.
select unmatched.event_id as old_event_id
from unmatched
inner join new_sessions
    on unmatched.session_id = new_sessions.session_id and lower(unmatched.owner) = lower(new_sessions.owner)
where
    not unmatched.is_subagent
    and coalesce(unmatched.occurred_at between new_sessions.started_at and new_sessions.ended_at, true)
