-- What would have saved most?
-- layout: list
-- table: headline, evidence as Seen, action as Do, assumption as Assumes
with totals as (
    select
        advice,
        agent,
        title,
        is_upper_bound,
        counted,
        action,
        assumption,
        sum(occurrences) as occurrences,
        count(distinct session_id) filter (where occurrences > 0) as sessions,
        sum(cost_usd) as cost_usd,
        sum(saving_usd) as saving_usd,
        max((largest_saving_usd, session_id, seq, subject)) as largest
    from savings
    where in_period(local_date) and in_project(project) and in_agent(agent)
    group by all
),

bill as (
    select sum(cost_usd) as cost_usd from daily_costs
    where in_period(local_date) and in_project(project) and in_agent(agent)
)

select
    advice,
    agent,
    format(
        '{} ({}): {} ${:,.2f}', title, agent, case when is_upper_bound then 'at most' else 'about' end,
        saving_usd::double
    ) as headline,
    saving_usd,
    is_upper_bound,
    concat(
        format('{}: {:,}, costing ${:,.2f}.', counted, occurrences::bigint, cost_usd::double),
        ' The largest is in session ', left(largest[2], 8), ': ' || left(largest[4], 120), '.'
    ) as evidence,
    action,
    assumption,
    occurrences,
    sessions,
    cost_usd,
    largest[2] as top_session_id
from totals
-- Under a cent, or a thousandth of the bill, is not worth a change of habit.
where saving_usd >= greatest(0.01, (select bill.cost_usd from bill) / 1000)
order by saving_usd desc, advice asc, agent asc;

-- notes:
select format('The bill was ${:,.2f}. These savings overlap, so they have no total.', sum(cost_usd)::double)
from daily_costs
where in_period(local_date) and in_project(project) and in_agent(agent)
