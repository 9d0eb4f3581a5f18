-- Which sessions cost most, subagents included?
-- table: session_id, local_date as Day, project, title, calls, lines_added as Added,
-- table: lines_removed as Removed, commits, cost_usd
-- spare: lines_removed, lines_added, commits, calls, local_date
with spend as (
    select
        session_id,
        breakdown(coalesce(price_key, model), agent) as breakdown,
        min(local_date) as local_date,
        min(first_call_at) as first_call_at,
        max(last_call_at) as last_call_at,
        sum(calls) as calls,
        sum(unpriced_calls) as unpriced_calls,
        sum(output_tokens) as output_tokens,
        sum(total_tokens) as total_tokens,
        case when bool_or(is_delegated) then sum(cost_usd) filter (where is_delegated) else 0 end
            as delegated_cost_usd,
        sum(cost_usd) as cost_usd
    from hourly_costs
    where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
    group by all
),

ranked as (
    select
        *,
        row_number() over (partition by session_id order by cost_usd desc, breakdown asc) as part_number
    from spend
),

changes as (
    select
        session_id,
        sum(columns('lines_|commits'))
    from code_changes
    where in_period(local_date) and in_project(project) and in_agent(agent)
    group by session_id
)

select
    spend.session_id,
    spend.breakdown,
    sessions.agent,
    sessions.project,
    sessions.title,
    spend.* exclude (spend.session_id, spend.breakdown, spend.part_number),
    coalesce(changes.lines_added, 0) as lines_added,
    coalesce(changes.lines_removed, 0) as lines_removed,
    coalesce(changes.commits, 0) as commits
from ranked as spend
inner join session_costs as sessions on spend.session_id = sessions.session_id
-- A session that is split by model has its changes on the costliest row.
left join changes on spend.session_id = changes.session_id and spend.part_number = 1
order by
    case when newest_first() then spend.last_call_at end desc,
    spend.cost_usd desc,
    spend.session_id asc,
    spend.breakdown asc;

-- notes:
select format('Subagents account for ${:,.2f}.', sum(delegated_cost_usd)::double)
from report
having sum(delegated_cost_usd) > 0
union all
select '`sessionmart show SESSION` prints one turn by turn.'
