-- Which prompts cost most, subagents included?
-- table: session_id, turn_idx as Turn, local_date as Day, prompt, calls, cost_usd
select
    session_id,
    turn_idx,
    min(local_date) as local_date,
    min(started_at) as started_at,
    min(project) as project,
    min(prompt) as prompt,
    sum(columns('(calls|_tokens|_usd)$'))
from turn_costs
where turn_idx is not null and in_period(local_date) and in_project(project)
group by session_id, turn_idx
order by cost_usd desc, session_id asc, turn_idx asc;

-- notes:
select format('Another ${:,.2f} belongs to no prompt, such as automated work.', sum(cost_usd)::double)
from turn_costs
where turn_idx is null and in_period(local_date) and in_project(project)
