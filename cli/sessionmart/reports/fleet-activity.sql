-- Fleet: how many people in each team use agents, and how much?
-- table: month, team, active_people as People, sessions, turns, mean_person_usd as Per person, cost_usd
-- rows: first 50
select
    strftime(month, '%Y-%m') as month,
    team,
    active_people,
    sessions,
    turns,
    cost_usd / nullif(active_people, 0) as mean_person_usd,
    cost_usd
from fleet_team_activity
where in_team(team) and exists (
        from range(31) as days (n)
        where in_period(least(month + n::integer, last_day(month)))
    )
order by month desc nulls last, cost_usd desc nulls last, team asc;

-- notes:
select 'Months are shown whole. The total counts a person once for each month and team.'
