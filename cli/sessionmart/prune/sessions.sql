-- The sessions in the archive, from the models' answer to which session each line belongs to.
-- A side file, such as a list of projects, is no session by itself.
create temp table line_sessions as
select
    lines.entry_id,
    lines.root_session_id as session_id,
    lines.written_at,
    records.file_path,
    list_contains(getvariable('transcript_formats'), records.file_format) as is_transcript
from sessionmart_internal.int_line_sessions as lines
inner join sessionmart_archive.records as records on lines.entry_id = records.entry_id;

create temp table archived_sessions as
select
    line_sessions.session_id,
    timezone(
        (select settings.time_zone from sessionmart_internal.int_settings as settings),
        timezone(
            'UTC',
            coalesce(max(line_sessions.written_at), max(files.mtime) filter (line_sessions.is_transcript))
        )
    ) as local_ended_at,
    count(distinct line_sessions.entry_id) as line_count,
    count(distinct line_sessions.file_path) as file_count
from line_sessions
left join sessionmart_archive.files as files on line_sessions.file_path = files.file_path
group by line_sessions.session_id
having bool_or(line_sessions.is_transcript);
