-- Streaming repeats a response within a file; forks, side questions and backups copy messages between files.
with own_lines as (
    select
        message_key,
        root_session_id,
        file_path,
        created_at
    from {{ ref('int_message_lines') }}
    where {{ in_changed_sessions() }}
),

file_starts as (
    select
        root_session_id,
        file_path,
        min(created_at) as file_started_at
    from own_lines
    group by all
),

-- Every line of these sessions' messages, whichever session holds it.
ordered as (
    select
        lines.entry_id,
        lines.message_key,
        lines.root_session_id,
        lines.session_id,
        lines.is_nested,
        lines.is_sidechain,
        lines.is_final,
        lines.output_tokens,
        file_starts.file_started_at,
        -- The first line in this order is the original: it gives the message its session and its place.
        row_number() over (
            partition by lines.message_key
            order by
                lines.is_nested, lines.is_sidechain, lines.is_fork_copy, sessions.started_at,
                lines.root_session_id, file_starts.file_started_at, lines.file_path, lines.entry_id
        ) as line_order,
        row_number() over (
            partition by lines.message_key, lines.file_path
            order by lines.is_nested asc, lines.is_final desc, lines.output_tokens desc, lines.entry_id asc
        ) = 1 as is_best_in_file
    from {{ ref('int_message_lines') }} as lines
    inner join {{ ref('int_sessions') }} as sessions on lines.root_session_id = sessions.root_session_id
    left join file_starts
        on lines.root_session_id = file_starts.root_session_id and lines.file_path = file_starts.file_path
    where lines.message_key in (select own_lines.message_key from own_lines)
        -- A copy of a renamed copy adds nothing.
        and lines.message_key not in (
            select renamed.alias_key from {{ ref('int_message_lines') }} as renamed
            where renamed.alias_key is not null
        )
),

ranked as (
    select
        entry_id,
        message_key,
        line_order,
        is_best_in_file,
        -- Early lines of a response carry a partial output count, so all counts come from the most final one.
        row_number() over (
            partition by message_key
            order by
                is_nested asc, is_best_in_file desc, is_sidechain asc, is_final desc, output_tokens desc,
                line_order asc
        ) = 1 as is_counted
    from ordered
)

select
    ranked.*,
    originals.root_session_id,
    originals.session_id,
    originals.file_started_at
from ranked
inner join ordered as originals on ranked.message_key = originals.message_key and originals.line_order = 1
where {{ in_changed_sessions('originals.root_session_id') }}
