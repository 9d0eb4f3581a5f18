-- Which tools fail, are slow, or flood the context?
-- table: tool_name as Tool, calls, failed_calls as Failed, failure_rate as Rate, mean_duration_ms as Mean,
-- table: max_duration_ms as Slowest, result_chars as Chars, max_result_chars as Largest
select
    tool_name,
    sum(calls) as calls,
    sum(failed_calls) as failed_calls,
    sum(failed_calls) / nullif(sum(answered_calls), 0) as failure_rate,
    sum(total_duration_ms) / sum(timed_calls) as mean_duration_ms,
    max(max_duration_ms) as max_duration_ms,
    sum(result_chars) as result_chars,
    max(max_result_chars) as max_result_chars
from tool_usage
where in_period(local_date) and in_project(project)
group by tool_name
order by calls desc, tool_name asc

-- notes:
select 'Times include waiting for permission. Chars is the text that results put into the context.'
