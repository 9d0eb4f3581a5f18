-- Which prompts cost most, subagents included?
-- table: session_id, turn_idx as Turn, local_date as Day, project, prompt, calls, cost_usd
-- spare: project
with spend as (
    select
        session_id,
        turn_idx,
        min(local_date) as local_date,
        min(project) as project,
        sum(calls) as calls,
        sum(unpriced_calls) as unpriced_calls,
        sum(output_tokens) as output_tokens,
        sum(total_tokens) as total_tokens,
        case when bool_or(is_delegated) then sum(cost_usd) filter (where is_delegated) else 0 end
            as delegated_cost_usd,
        case when bool_or(is_background) then sum(cost_usd) filter (where is_background) else 0 end
            as background_cost_usd,
        sum(cost_usd) as cost_usd
    from hourly_costs
    where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
    group by session_id, turn_idx
),

prompts as (
    select
        session_id,
        turn_idx,
        min(started_at) as started_at,
        min(prompt) as prompt
    from turn_costs
    where in_period(local_date)
    group by session_id, turn_idx
)

select
    spend.session_id,
    spend.turn_idx,
    spend.local_date,
    prompts.started_at,
    spend.project,
    prompts.prompt,
    spend.* exclude (spend.session_id, spend.turn_idx, spend.local_date, spend.project)
from spend
inner join prompts on spend.session_id = prompts.session_id and spend.turn_idx = prompts.turn_idx
order by
    case when newest_first() then prompts.started_at end desc,
    spend.cost_usd desc,
    spend.session_id asc,
    spend.turn_idx asc;

-- notes:
select format('${:,.2f} of this followed background tasks.', sum(background_cost_usd)::double)
from report
having sum(background_cost_usd) > 0
union all
select format('Another ${:,.2f} belongs to no prompt, such as automated work.', sum(cost_usd)::double)
from hourly_costs
where
    turn_idx is null
    and in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
