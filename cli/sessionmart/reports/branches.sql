-- What did each branch or pull request cost, and what came of it?
-- table: project, git_branch as Branch, pull_requests as PR, last_date as Last day, calls,
-- table: lines_added as Added, lines_removed as Removed, commits, cost_usd
-- spare: last_date, calls
select
    project,
    git_branch,
    pull_requests,
    min(local_date) as first_date,
    max(local_date) as last_date,
    sum(columns('(calls|_tokens|_usd|_added|_removed|commits)$'))
from branch_costs
where in_period(local_date) and in_project(project) and in_agent(agent)
group by all
order by
    case when newest_first() then last_date end desc,
    cost_usd desc, project asc, git_branch asc, pull_requests asc
