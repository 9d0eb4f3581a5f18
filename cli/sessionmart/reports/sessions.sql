-- Which sessions cost most, subagents included?
-- table: session_id, local_date as Day, project, title, calls, cost_usd
with spend as (
    select
        session_id,
        min(local_date) as local_date,
        min(first_call_at) as first_call_at,
        max(last_call_at) as last_call_at,
        sum(columns('(calls|_tokens|_usd)$'))
    from session_daily_costs
    where in_period(local_date) and in_project(project)
    group by session_id
)

select
    spend.session_id,
    sessions.agent,
    sessions.project,
    sessions.title,
    spend.* exclude (spend.session_id)
from spend
inner join session_costs as sessions on spend.session_id = sessions.session_id
where in_agent(sessions.agent)
order by case when newest_first() then spend.last_call_at end desc, spend.cost_usd desc, spend.session_id asc;

-- notes:
select
    format(
        'Subagents account for ${:,.2f}. `sessionmart show SESSION` prints one turn by turn.',
        sum(delegated_cost_usd)::double
    )
from report
