{{ config(materialized='tracked_view') }}

-- Work on a feature branch is for its pull requests. On a trunk, only the work of the linking session is.
{%- set is_trunk = "coalesce(git_branch, 'HEAD') in ('main', 'master', 'develop', 'trunk', 'HEAD')" %}
with links as (
    select
        *,
        case when {{ is_trunk }} then session_id end as trunk_session_id,
        count(distinct pr_number) over (partition by project, git_branch, trunk_session_id) as branch_links
    from {{ ref('int_pull_request_links') }}
),

-- A session also links a pull request that it only looks at, from a branch that has its own or from a trunk.
homes as (
    select * from links
    qualify
        row_number() over (
            partition by coalesce(pr_repository, project), pr_number
            order by trunk_session_id is not null, branch_links, linked_at, session_id
        ) = 1
),

pull_requests as (
    select
        project,
        git_branch,
        trunk_session_id,
        array_to_string(list_sort(list_distinct(list(pr_number))), ', ') as numbers
    from homes
    group by all
),

work as (
    select
        *,
        case when {{ is_trunk }} then session_id end as trunk_session_id
    from (
        select * from {{ ref('hourly_costs') }}
        union all by name
        select * from {{ ref('code_changes') }}
    )
)

select
    work.local_date,
    work.project,
    work.git_branch,
    pull_requests.numbers as pull_requests,
    cast(coalesce(sum(work.calls), 0) as bigint) as calls,
    cast(coalesce(sum(work.output_tokens), 0) as bigint) as output_tokens,
    cast(coalesce(sum(work.total_tokens), 0) as bigint) as total_tokens,
    {{ cost_of('work.calls is not null') }} as cost_usd,
    cast(coalesce(sum(work.unpriced_calls), 0) as bigint) as unpriced_calls,
    work.agent,
    cast(coalesce(sum(work.lines_added), 0) as bigint) as lines_added,
    cast(coalesce(sum(work.lines_removed), 0) as bigint) as lines_removed,
    cast(coalesce(sum(work.commits), 0) as bigint) as commits
from work
left join pull_requests
    on work.project = pull_requests.project
        and work.git_branch is not distinct from pull_requests.git_branch
        and work.trunk_session_id is not distinct from pull_requests.trunk_session_id
group by all
