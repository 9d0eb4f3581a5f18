{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'root_session_id'}) }}

-- Every copy of an event carries its calls, so that they are billed whichever copy the core counts.
select
    events.entry_id,
    events.session_id as root_session_id,
    calls.* exclude (calls.session_id, calls.family_id, calls.event_key) replace (
        coalesce(calls.model, 'unknown') as model
    )
from {{ ref('int_copilot__events') }} as events
inner join {{ ref('int_copilot__billed_calls') }} as calls
    on events.family_id = calls.family_id and events.event_key = calls.event_key
where {{ in_linked_sessions('events.session_id') }}
