-- The lines that go with `doomed_sessions`, and the kept sessions that hold copies of their messages.
-- A line that belongs to several sessions, such as a session key, stays as long as one of them does.
create temp table doomed_lines as
select
    line_sessions.entry_id,
    line_sessions.file_path
from line_sessions
semi join archived_sessions on line_sessions.session_id = archived_sessions.session_id
left join doomed_sessions on line_sessions.session_id = doomed_sessions.session_id
group by line_sessions.entry_id, line_sessions.file_path
having bool_and(doomed_sessions.session_id is not null);

create temp table kept_copies as
with doomed_messages as (
    select lines.message_key
    from sessionmart_internal.int_credited_lines as lines
    semi join doomed_sessions on lines.holder_session_id = doomed_sessions.session_id
)

select
    lines.holder_session_id as session_id,
    count(distinct lines.message_key) as message_count
from sessionmart_internal.int_credited_lines as lines
semi join doomed_messages on lines.message_key = doomed_messages.message_key
anti join doomed_sessions on lines.holder_session_id = doomed_sessions.session_id
group by lines.holder_session_id;
