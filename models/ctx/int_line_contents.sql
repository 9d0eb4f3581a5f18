-- The content of each line as an array of blocks, which is how a plain string is given too.
with contents as (
    select
        credited.message_key,
        credited.line_order,
        lines.role,
        json_extract(archive.payload, lines.content_path) as content
    from {{ ref('stg_archive__lines') }} as archive
    inner join {{ ref('int_credited_lines') }} as credited on archive.entry_id = credited.entry_id
    inner join {{ ref('int_message_lines') }} as lines on credited.entry_id = lines.entry_id
    -- Each line of a response holds a part of it. Any other message is whole on one line.
    where (lines.role = 'assistant' or credited.is_counted)
        and not lines.is_nested
        and {{ in_changed_sessions('credited.root_session_id') }}
)

select
    * exclude (content),
    case
        when starts_with(content, '[') then content
        when starts_with(content, '"') then json_array(json_object('type', 'text', 'text', content))
        else '[]'::json
    end as blocks
from contents
