{{ config(meta={'refresh': 'new_lines'}) }}

with headers as (
    select
        entry_id,
        file_path,
        line_no,
        named_thread_id as thread_id,
        header
    from {{ ref('stg_codex__lines') }}
    where kind = 'header' and named_thread_id is not null
),

-- A fork copies its ancestors' headers. Any other header names the thread of the lines that follow.
own_headers as (
    select headers.*
    from headers
    anti join headers as forks
        on headers.file_path = forks.file_path
            and headers.thread_id = forks.header.forked_from_id
            and headers.entry_id > forks.entry_id
            and headers.line_no > forks.line_no
),

lines as (
    select * from {{ ref('stg_codex__lines') }}
    where {{ in_new_lines() }}
)

select
    lines.entry_id,
    coalesce(
        own_headers.thread_id,
        -- Only a file whose header is damaged has none.
        nullif(
            regexp_extract(parse_filename(lines.file_path), '[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}'), ''
        ),
        md5(lines.file_path)
    ) as session_id,
    -- A line has room for one link: a header gives its source, and the other lines the session above.
    case
        when lines.kind = 'header'
            then coalesce(lines.header.forked_from_id, lines.header.parent_id, lines.header.history_base_id)
        when
            own_headers.header.is_subagent
            then coalesce(own_headers.header.top_id, own_headers.header.parent_id)
    end as linked_session_id,
    lines.written_at,
    lines.unknown_type
from lines
asof left join
    own_headers
    on lines.file_path = own_headers.file_path and lines.entry_id >= own_headers.entry_id
