-- Fleet: which tools fail in which team?
-- table: team, tool_name as Tool, calls, failed_calls as Failed, failure_rate as Rate, result_chars as Chars
select
    team,
    tool_name,
    sum(calls) as calls,
    sum(failed_calls) as failed_calls,
    sum(failed_calls) / nullif(sum(answered_calls), 0) as failure_rate,
    sum(total_duration_ms) as total_duration_ms,
    sum(total_result_chars) as result_chars
from fleet_tool_health
where in_team(team) and exists (
        from range(31) as days (n)
        where in_period(least(month + n::integer, last_day(month)))
    )
group by team, tool_name
order by failed_calls desc, calls desc, team asc, tool_name asc;

-- notes:
select 'Months are counted whole.'
