with memberships as (
    select * from {{ ref('int_fleet__csv_rows') }}
    where file_name = 'teams.csv'
),

findings as (
    select
        'unpriced model' as finding,
        model as subject,
        team,
        unpriced_calls as occurrences
    from {{ ref('fleet_daily_costs') }}
    where unpriced_calls > 0

    union all

    select
        'never exported' as finding,
        memberships.owner_key as subject,
        coalesce(memberships.team, 'unassigned') as team,
        1 as occurrences
    from memberships
    anti join {{ ref('int_fleet__team_spans') }} as exporters
        on memberships.owner_key = lower(exporters.person)
    where memberships.owner_key is not null and memberships.valid_from <= {{ fleet_today() }}

    union all

    select
        'budget for unknown team' as finding,
        budgets.team as subject,
        budgets.team,
        1 as occurrences
    from {{ ref('fleet_budgets') }} as budgets
    anti join memberships on budgets.team = memberships.team
    where budgets.budget_usd is not null and budgets.team <> 'unassigned'
)

select
    finding,
    subject,
    team,
    cast(sum(occurrences) as bigint) as occurrences
from findings
group by finding, subject, team
