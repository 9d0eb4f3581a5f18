{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'session_id', 'compress': ['prompt']}) }}

-- Each line with its session, and with what the lines before it say about the model and the folder.
with lines as (
    select
        parsed.*,
        placed.session_id,
        -- A rewind or a prune leaves a gap in the numbers.
        parsed.line_no > 1 + lag(parsed.line_no) over in_file and lag(parsed.kind) over in_file = 'start'
            as follows_gap
    from {{ ref('stg_copilot__lines') }} as parsed
    inner join {{ ref('int_copilot__lines') }} as placed on parsed.entry_id = placed.entry_id
    where {{ in_linked_sessions('placed.session_id') }}
    window in_file as (partition by placed.session_id, parsed.file_path order by parsed.entry_id)
),

starts as (
    select
        session_id,
        min(family_id) as family_id,
        min(started_at) as started_at,
        arg_min(cwd, (kind <> 'start', entry_id)) as cwd
    from lines
    group by session_id
),

-- The store may outlive a session's file. A fork's copies of its records then tell its family.
sources as (
    select
        lines.source_session_id as session_id,
        min(coalesce(starts.family_id, starts.session_id)) as family_id
    from lines
    inner join starts on lines.session_id = starts.session_id
    group by all
),

sessions as (
    select starts.* replace (coalesce(starts.family_id, sources.family_id, starts.session_id) as family_id)
    from starts
    left join sources on starts.session_id = sources.session_id
),

carried as (
    select
        lines.* exclude (
            lines.line_no,
            lines.unknown_type,
            lines.named_session_id,
            lines.source_session_id,
            lines.event_id,
            lines.started_at
        ) replace (
            sessions.family_id as family_id,
            coalesce(last_value(lines.cwd ignore nulls) over so_far, sessions.cwd) as cwd,
            last_value(lines.git_branch ignore nulls) over so_far as git_branch,
            coalesce(
                lines.model,
                last_value(case when not lines.is_compaction then lines.model end ignore nulls)
                    over same_agent,
                last_value(case when lines.agent_id is null then lines.model end ignore nulls) over so_far
            ) as model
        ),
        sessions.started_at as session_started_at,
        -- A fork's copies keep their ids and times. A stored row's id is local to one database.
        concat_ws(
            ' ', lines.kind, lines.written_at,
            case
                when
                    lines.kind = 'stored_call'
                    then concat_ws(' ', lines.session_id, lines.row_id, lines.counts)
                else coalesce(lines.event_id, lines.session_id || ' ' || lines.line_no)
            end
        ) as event_key,
        coalesce(lines.kind <> 'stored_call' and lines.written_at < sessions.started_at, false) as is_copy
    from lines
    inner join sessions on lines.session_id = sessions.session_id
    where lines.kind is not null
    window
        so_far as (
            partition by lines.session_id, lines.file_path order by lines.entry_id rows unbounded preceding
        ),
        same_agent as (
            partition by lines.session_id, lines.file_path, lines.agent_id order by lines.entry_id
            rows unbounded preceding
        )
)

select
    * exclude (session_started_at),
    row_number() over (partition by session_id, event_key order by entry_id) = 1 as is_first_in_session,
    row_number() over (
        partition by family_id, event_key order by is_copy, session_started_at, session_id, entry_id
    ) = 1 as is_original,
    -- Whether the model had finished, so that this line is what sets it to work.
    coalesce(last_value(
        case kind
            when 'reply' then coalesce(len(tool_requests), 0) = 0 when 'prompt' then false
        end ignore nulls
    ) over (
        partition by session_id, file_path, agent_id
        order by entry_id rows between unbounded preceding and 1 preceding
    ), true) as finds_model_idle
from carried
