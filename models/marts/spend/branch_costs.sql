-- The client repeats a link for the rest of the session, so only the first tells which branch it came from.
with links as (
    select
        session_id,
        pr_number,
        min("timestamp") as linked_at
    from {{ ref('pr_link_entries') }}
    where pr_number is not null
    group by session_id, pr_number
),

linked_branches as (
    select
        links.session_id,
        links.pr_number,
        first(
            { 'project': events.project, 'name': events.git_branch }
            order by events.occurred_at desc, events.event_id
        ) as branch
    from links
    inner join {{ ref('billing_events') }} as events
        on links.session_id = events.session_id and links.linked_at >= events.occurred_at
    where events.subagent_id is null
    group by links.session_id, links.pr_number
),

-- All work on a feature branch is for its pull requests. On a trunk, only that of the session that linked them.
{% set on_trunk = "in ('main', 'master', 'develop', 'trunk', 'HEAD', '')" -%}
pull_requests as (
    select
        branch.project as project,
        coalesce(branch.name, '') as git_branch,
        if(git_branch {{ on_trunk }}, session_id, '') as trunk_session_id,
        array_to_string(list_sort(list_distinct(list(pr_number))), ', ') as pull_requests
    from linked_branches
    group by all
)

select
    hourly.local_date,
    hourly.project,
    nullif(hourly.git_branch, '') as git_branch,
    pull_requests.pull_requests,
    cast(sum(hourly.calls) as bigint) as calls,
    cast(sum(hourly.output_tokens) as bigint) as output_tokens,
    cast(sum(hourly.total_tokens) as bigint) as total_tokens,
    sum(hourly.cost_usd) as cost_usd
from {{ ref('int_hourly_costs') }} as hourly
left join pull_requests
    on
        hourly.project = pull_requests.project
        and coalesce(hourly.git_branch, '') = pull_requests.git_branch
        and if(coalesce(hourly.git_branch, '') {{ on_trunk }}, hourly.session_id, '') = pull_requests.trunk_session_id
group by all
