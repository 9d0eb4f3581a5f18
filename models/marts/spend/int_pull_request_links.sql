{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

-- The client repeats a link for the rest of the session, so only the first tells which branch it came from.
with links as (
    select
        root_session_id as session_id,
        pr_repository,
        pr_number,
        min(stated_at) as linked_at
    from {{ ref('int_agent_facts') }}
    where {{ in_changed_sessions() }} and pr_number is not null
    group by all
),

events as (
    select
        session_id,
        occurred_at,
        max((event_id, project, git_branch)) as place
    from {{ ref('billing_events') }}
    where
        {{ in_changed_sessions('session_id') }}
        and subagent_id is null
        and session_id in (select links.session_id from links)
    group by all
)

select
    links.session_id,
    links.pr_repository,
    links.pr_number,
    links.linked_at,
    events.place[2] as project,
    events.place[3] as git_branch
from links
asof inner join events on links.session_id = events.session_id and links.linked_at >= events.occurred_at
