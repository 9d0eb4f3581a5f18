with sessions as (
    {{ fleet_facts(
        'sessions', key='session_id', dated_by='started_at', best_first='started_at nulls last'
    ) }}
),

turns as (
    {{ fleet_facts(
        'turns', key='turn_id', dated_by='started_at', best_first='latency_ms desc nulls last'
    ) }}
),

activity as (
    select
        month as usage_date,
        team,
        owner,
        0 as sessions,
        0 as turns,
        cost_usd
    from {{ ref('fleet_chargeback') }}
    union all
    select
        usage_date,
        team,
        null as owner,
        1 as sessions,
        0 as turns,
        null as cost_usd
    from sessions
    union all
    select
        usage_date,
        team,
        null as owner,
        0 as sessions,
        1 as turns,
        null as cost_usd
    from turns
)

select
    cast(date_trunc('month', usage_date) as date) as month,
    team,
    count(distinct owner) as active_people,
    cast(sum(sessions) as bigint) as sessions,
    cast(sum(turns) as bigint) as turns,
    cast(sum(cost_usd) as decimal(28, 12)) as cost_usd
from activity
group by all
