-- Which tools fail, are slow, or flood the context?
-- table: tool_name as Tool, calls, failed_calls as Failed, failure_rate as Rate,
-- table: median_duration_ms as Median, max_duration_ms as Slowest, result_chars as Chars,
-- table: max_result_chars as Largest
select
    tool_name,
    sum(calls) as calls,
    sum(failed_calls) as failed_calls,
    sum(declined_calls) as declined_calls,
    sum(interrupted_calls) as interrupted_calls,
    sum(failed_calls) / nullif(sum(answered_calls), 0) as failure_rate,
    list_median(flatten(list(durations_ms))) as median_duration_ms,
    max(durations_ms[-1]) as max_duration_ms,
    sum(total_duration_ms) as total_duration_ms,
    sum(result_chars) as result_chars,
    max(max_result_chars) as max_result_chars
from tool_usage
where in_period(local_date) and in_project(project) and in_agent(agent)
group by tool_name
order by sum(calls) desc, tool_name asc;

-- notes:
select 'Times include waits for permission. Chars is the text added to the context.'
union all
select
    format(
        'Not counted as failures: {:,} declined and {:,} interrupted.',
        sum(declined_calls)::bigint, sum(interrupted_calls)::bigint
    )
from report
having sum(declined_calls + interrupted_calls) > 0
