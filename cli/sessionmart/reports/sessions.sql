-- Which sessions cost most, subagents included?
-- table: session_id, local_date as Day, project, title, calls, lines_added as Added, lines_removed as Removed,
-- table: commits, cost_usd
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
        sum(case when is_delegated then cost_usd end) as delegated_cost_usd,
        bool_or(is_delegated) as has_subagents,
        sum(cost_usd) as cost_usd
    from hourly_costs
    where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
    group by all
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
    spend.* exclude (spend.session_id, spend.breakdown, spend.has_subagents)
    replace (case when spend.has_subagents then spend.delegated_cost_usd else 0 end as delegated_cost_usd),
    -- A session that is split by model has its changes on the costliest row.
    case
        when row_number() over (partition by spend.session_id order by spend.cost_usd desc, spend.breakdown) = 1
            then coalesce(columns('lines_|commits'), 0)
    end
from spend
inner join (select session_id, agent, project, title from session_costs) as sessions using (session_id)
left join changes using (session_id)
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
