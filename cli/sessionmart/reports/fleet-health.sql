-- Fleet: what is missing from the figures?
-- table: finding, subject, team, occurrences as Count
-- rows: first 50
select
    finding,
    subject,
    team,
    occurrences
from fleet_health
where in_team(team)
order by finding asc, occurrences desc, subject asc, team asc
