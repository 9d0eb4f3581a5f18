-- Someone who changes team is in both, so the whole fleet has rows of its own, with a null scope.
select
    month as day,
    team as scope,
    count(distinct owner) as people
from fleet_chargeback
where month is not null
group by month, rollup (team)
order by all
