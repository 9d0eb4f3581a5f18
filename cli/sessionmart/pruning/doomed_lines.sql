-- The lines that go with `doomed_sessions`, and the kept sessions that hold copies of their messages.
create temp table doomed_lines as
with kept as (
    select * from line_sessions
    where session_id in (select session_id from archived_sessions except select session_id from doomed_sessions)
),

doomed as (
    select * from line_sessions
    where session_id in (select session_id from doomed_sessions)
)

-- A session key stays as long as it names a kept session.
(select entry_id from doomed except select entry_id from kept)
union
-- Older clients wrote a conversation's title into the file of a later session.
select entry_id from line_sessions
where titled_uuid in (select uuid from doomed where uuid is not null except select uuid from kept);

create temp table kept_copies as
select
    session_id,
    count(distinct message_key) as message_count
from line_sessions
where
    session_id not in (select session_id from doomed_sessions)
    and message_key in (select message_key from line_sessions semi join doomed_lines using (entry_id))
group by session_id;
