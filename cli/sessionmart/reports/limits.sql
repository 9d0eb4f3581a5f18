-- How much of each rate limit was used, by the server's own count?
-- table: last_observed_at as Last seen, agent, limit_id as Limit, window_ms as Window,
-- table: resets_at, used_percent as Used
-- spare: agent
-- rows: last 20
select
    *,
    window_minutes * 60000 as window_ms
from rate_limits
where in_period(local_date) and in_agent(agent)
order by last_observed_at, agent, limit_id, window_minutes;

-- notes:
select 'Only Codex logs its limits. They cover the whole account, on every machine.'
