-- The client repeats a link for the rest of the session, so only the first tells which branch it came from.
with links as (
    select
        root_session_id as session_id,
        pr_number,
        min(stated_at) as linked_at
    from {{ ref('int_agent_facts') }}
    where pr_number is not null
    group by root_session_id, pr_number
),

-- Work on a feature branch is for its pull requests. On a trunk, only the work of the linking session is.
{%- set scope -%}
    case
        when coalesce(git_branch, 'HEAD') in ('main', 'master', 'develop', 'trunk', 'HEAD')
            then [project, git_branch, session_id]
        else [project, git_branch]
    end
{%- endset %}
events as (
    select
        session_id,
        event_id,
        occurred_at,
        {{ scope }} as work_scope
    from {{ ref('billing_events') }}
    where subagent_id is null and session_id in (select links.session_id from links)
),

linked_scopes as (
    select
        links.pr_number,
        max_by(events.work_scope, (events.occurred_at, events.event_id)) as work_scope
    from links
    inner join events on links.session_id = events.session_id and links.linked_at >= events.occurred_at
    group by links.session_id, links.pr_number
),

pull_requests as (
    select
        work_scope,
        array_to_string(list_sort(list_distinct(list(pr_number))), ', ') as numbers
    from linked_scopes
    group by work_scope
),

hourly as (
    select
        *,
        {{ scope }} as work_scope
    from {{ ref('int_hourly_costs') }}
)

select
    hourly.local_date,
    hourly.project,
    hourly.git_branch,
    pull_requests.numbers as pull_requests,
    cast(sum(hourly.calls) as bigint) as calls,
    cast(sum(hourly.output_tokens) as bigint) as output_tokens,
    cast(sum(hourly.total_tokens) as bigint) as total_tokens,
    sum(hourly.cost_usd) as cost_usd
from hourly
left join pull_requests on hourly.work_scope = pull_requests.work_scope
group by all
