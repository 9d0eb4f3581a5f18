-- How many messages the archive has for each session at each time, also those credited to another session.
with times as (
    select
        'entries' as counted,
        root_session_id,
        created_at,
        entry_id
    from sessionmart_internal.int_entries
    union all
    select
        'copies' as counted,
        root_session_id,
        created_at,
        entry_id
    from sessionmart_internal.int_agent_messages
    union all
    -- An earlier version may have taken a line for a message that is none today.
    select
        'lines' as counted,
        session_id as root_session_id,
        written_at as created_at,
        entry_id
    from sessionmart_internal.int_agent_lines
),

counts as (
    select
        root_session_id,
        created_at,
        count(*) as messages
    from times
    where
        root_session_id in (select unnest(getvariable('sessions')))
        -- A line that some table has yet to take in could not replace the store's rows.
        and entry_id <= getvariable('watermark')
    group by counted, root_session_id, created_at
)

select
    root_session_id,
    created_at,
    max(messages) as messages
from counts
group by root_session_id, created_at
