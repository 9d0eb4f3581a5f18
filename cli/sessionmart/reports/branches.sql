-- What did each branch or pull request cost?
-- table: project, git_branch as Branch, pull_requests as PR, last_date as Last day, calls, cost_usd
select
    project,
    git_branch,
    pull_requests,
    min(local_date) as first_date,
    max(local_date) as last_date,
    sum(columns('(calls|_tokens|_usd)$'))
from branch_costs
where in_period(local_date) and in_project(project)
group by all
order by cost_usd desc, project asc, git_branch asc, pull_requests asc
