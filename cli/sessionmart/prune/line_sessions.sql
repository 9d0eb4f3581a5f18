-- The session that each archived line belongs to. A session key can name several, and so has several rows.
set timezone = 'UTC';

create temp table line_sessions as
with parsed as (
    select
        entry_id,
        file_path,
        file_format,
        line_type,
        json_transform(
            payload,
            '{
                "sessionId": "varchar", "id": "varchar", "uuid": "varchar", "leafUuid": "varchar",
                "timestamp": "varchar", "forkedFrom": {"messageUuid": "varchar"}, "message": {"id": "varchar"},
                "entry": {"sessionId": "varchar", "usageFamilySessionIds": ["varchar"]}
            }'
        ) as line
    from sessionmart_archive.lines
),

stated as (
    select
        parsed.*,
        case
            when parsed.file_format = 'claude_code' then nullif(parsed.line.sessionid, '')
            when parsed.line_type = 'session' then nullif(parsed.line.id, '')
            else openclaw.root_session_id
        end as stated_session_id
    from parsed
    left join sessionmart_internal.stg_openclaw__message_lines as openclaw
        on parsed.entry_id = openclaw.entry_id
    where parsed.file_format <> 'openclaw_session_keys'
),

-- A line that names no session goes with its neighbours, and a subagent's metadata with its transcript.
placed as (
    select
        *,
        coalesce(
            last_value(stated_session_id ignore nulls) over (same_file order by entry_id),
            arg_min(stated_session_id, entry_id) over same_file,
            nullif(regexp_extract(file_path, '([^/\\]+)[/\\]subagents[/\\]', 1), ''),
            split_part(parse_filename(file_path), '.', 1)
        ) as session_id
    from stated
    window same_file as (partition by regexp_replace(file_path, '\.meta\.json$', '.jsonl'))
)

select -- noqa: AM07
    entry_id,
    file_path,
    session_id,
    try_cast(line.timestamp as timestamptz) as written_at,
    line.uuid,
    if(line_type = 'summary', line.leafuuid, null) as titled_uuid,
    -- Equal on a message and on its copies in a fork.
    case
        when line_type = 'message' then line.id || line.timestamp
        when line_type = 'assistant' then line.message.id
        when line_type = 'user' then coalesce(line.forkedfrom.messageuuid, line.uuid)
    end as message_key,
    false as is_session_key
from placed
union all by name
select
    entry_id,
    file_path,
    unnest(list_distinct([line.entry.sessionid] || coalesce(line.entry.usagefamilysessionids, [])))
        as session_id,
    true as is_session_key
from parsed
where file_format = 'openclaw_session_keys';

create temp table archived_sessions as
select
    line_sessions.session_id,
    coalesce(
        max(line_sessions.written_at) filter (isfinite(line_sessions.written_at)),
        cast(max(files.mtime) as timestamptz)
    ) as ended_at,
    count(*) as line_count,
    count(distinct files.file_path) as file_count
from line_sessions
inner join sessionmart_archive.files as files on line_sessions.file_path = files.file_path
where not line_sessions.is_session_key
group by line_sessions.session_id;
