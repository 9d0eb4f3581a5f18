{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'root_session_id'}) }}

with messages as (
    select
        root_session_id,
        arg_min(project, (subagent_id is not null, seq, message_key)) as project,
        arg_min(cwd, (subagent_id is not null, seq, message_key)) as cwd,
        arg_max(file_path, (subagent_id is null, entry_id, file_path)) as file_path,
        arg_min(nullif(left(clean_text, 200), ''), turn_idx) filter (where opens_stretch) as first_prompt,
        min(created_at) as started_at,
        max(coalesce(ended_at, created_at)) as ended_at,
        count(seq) as message_count
    from {{ ref('int_messages') }}
    where {{ in_changed_sessions() }}
    group by root_session_id
),

-- A line in another session can take a copied message from this one, or finish a response held here.
changes as (
    select
        holder_session_id,
        max(last_entry_id) as last_entry_id
    from {{ ref('int_credited_lines') }}
    where {{ in_changed_sessions('holder_session_id') }}
    group by holder_session_id
)

select
    sessions.root_session_id,
    sessions.agent,
    coalesce(sessions.title, trim(regexp_replace(messages.first_prompt, '\s+', ' ', 'g'))) as title,
    messages.project,
    messages.cwd,
    coalesce(messages.started_at, sessions.started_at) as started_at,
    coalesce(messages.ended_at, sessions.ended_at) as ended_at,
    messages.file_path,
    messages.message_count,
    sessions.line_count,
    sessions.first_entry_id,
    greatest(sessions.last_own_entry_id, changes.last_entry_id) as last_entry_id
from {{ ref('int_session_facts') }} as sessions
left join messages on sessions.root_session_id = messages.root_session_id
left join changes on sessions.root_session_id = changes.holder_session_id
