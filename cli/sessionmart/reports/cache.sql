-- When did the prompt cache break, why, and what did that cost?
-- table: occurred_at as When, session_id, project, cause, idle_ms as Idle, missed_tokens, extra_cost_usd
-- spare: project
select *
from cache_breaks
where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
order by case when newest_first() then occurred_at end desc, extra_cost_usd desc, event_id asc;

-- notes:
(
    select
        format(
            '{}, {} ({:,}): {}',
            cause, coalesce(format('${:,.2f}', sum(extra_cost_usd)::double), 'unpriced'), count(*),
            explanation
        )
    from report
    group by cause, explanation
    order by sum(extra_cost_usd) desc, cause asc
)
union all
select
    format(
        '{:.1f}% of all prompt tokens were read from the cache.',
        100 * sum(cache_read_tokens) / sum(input_tokens + cache_read_tokens + cache_write_tokens)
    )
from daily_costs
where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
