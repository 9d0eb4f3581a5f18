{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'root_session_id'}) }}

with sessions as (
    select
        root_session_id,
        min(agent) as agent,
        min(created_at) as started_at,
        max(created_at) as ended_at,
        count(*) as line_count,
        min(entry_id) as first_entry_id,
        max(entry_id) as last_message_entry_id
    from {{ ref('int_agent_messages') }}
    where {{ in_changed_sessions() }}
    group by root_session_id
),

-- The client writes a title and the like again and again; the last one stands.
facts as (
    select
        root_session_id,
        max(entry_id) as last_entry_id,
        arg_max(custom_title, (entry_id, custom_title)) filter (where subagent_id is null) as custom_title,
        arg_max(title, (entry_id, title)) filter (where subagent_id is null) as title,
        arg_max(session_trigger, (entry_id, session_trigger)) as session_trigger,
        arg_max(project_path, (entry_id, project_path)) filter (where subagent_id is null) as project_path,
        arg_max(client_cost_usd, (entry_id, client_cost_usd)) as client_cost_usd,
        bool_or(is_continuation) as is_continuation,
        list(distinct { 'path': worktree_path, 'repository': repository_path })
        filter (where worktree_path is not null and repository_path is not null) as worktrees
    from {{ ref('int_agent_facts') }}
    where {{ in_changed_sessions() }}
    group by root_session_id
)

select
    sessions.* exclude (sessions.last_message_entry_id),
    greatest(sessions.last_message_entry_id, facts.last_entry_id) as last_own_entry_id,
    left(coalesce(facts.custom_title, facts.title), 200) as title,
    facts.session_trigger,
    facts.project_path,
    list_sort(facts.worktrees) as worktrees,
    facts.client_cost_usd,
    coalesce(facts.is_continuation, false) as is_continuation
from sessions
left join facts on sessions.root_session_id = facts.root_session_id
