{{ config(materialized='ephemeral') }}

-- Each line with its session, and what the header above it says.
with lines as (
    select
        lines.* exclude (lines.root_session_id),
        sessions.session_id as root_session_id
    from {{ ref('stg_gemini__lines') }} as lines
    inner join {{ ref('int_gemini__lines') }} as sessions on lines.entry_id = sessions.entry_id
    where sessions.session_id is not null and {{ in_linked_sessions('sessions.session_id') }}
)

select
    * replace (
        last_value(case when kind = 'header' then [subagent_id] end ignore nulls) over (
            partition by root_session_id, file_path order by entry_id
        )[1] as subagent_id
    ),
    min(written_at) filter (where kind = 'header') over (partition by root_session_id) as session_started_at
from lines
