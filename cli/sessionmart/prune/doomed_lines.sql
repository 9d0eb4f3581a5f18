-- The lines that go with `doomed_sessions`, and the kept sessions that hold copies of their messages.
create temp view kept as
select line_sessions.*
from line_sessions
semi join archived_sessions on line_sessions.session_id = archived_sessions.session_id
anti join doomed_sessions on line_sessions.session_id = doomed_sessions.session_id;

create temp table doomed_lines as
with doomed as (
    select line_sessions.*
    from line_sessions
    semi join doomed_sessions on line_sessions.session_id = doomed_sessions.session_id
),

doomed_uuids as (
    select uuid from doomed
    except
    select uuid from kept
)

-- A session key stays as long as it names a kept session.
select doomed.entry_id
from doomed
anti join kept on doomed.entry_id = kept.entry_id
union
-- Older clients wrote a conversation's title into the file of a later session.
select titles.entry_id
from line_sessions as titles
semi join doomed_uuids on titles.titled_uuid = doomed_uuids.uuid;

create temp table kept_copies as
with doomed_messages as (
    select line_sessions.message_key
    from line_sessions
    semi join doomed_lines on line_sessions.entry_id = doomed_lines.entry_id
)

select
    kept.session_id,
    count(distinct kept.message_key) as message_count
from kept
semi join doomed_messages on kept.message_key = doomed_messages.message_key
group by kept.session_id;
