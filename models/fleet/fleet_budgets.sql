with budgets as (
    select
        month,
        team,
        case
            when month is null or team is null
                then {{ fleet_refuse(
                    "'budgets.csv row ' || min(row_no) || ': a budget needs a team and a month'"
                ) }}
            when count(*) > 1
                then {{ fleet_refuse(
                    "'budgets.csv rows ' || min(row_no) || ' and ' || max(row_no) "
                    "|| ' both give ' || team || ' a budget for the same month; keep one'"
                ) }}
            else max(budget_usd)
        end as budget_usd
    from {{ ref('int_fleet__csv_rows') }}
    -- A total under the table is no budget.
    where
        budget_usd is not null
        and (month is not null or lower(coalesce(team, 'total')) not like '%total%')
    group by month, team
),

actuals as (
    select
        month,
        team,
        cast(sum(cost_usd) as decimal(28, 12)) as cost_usd
    from {{ ref('fleet_chargeback') }}
    group by all
),

compared as (
    select
        coalesce(budgets.month, actuals.month) as month,
        coalesce(budgets.team, actuals.team) as team,
        budgets.budget_usd,
        case when actuals.team is null then 0 else actuals.cost_usd end as cost_usd
    from budgets
    full join actuals on budgets.month = actuals.month and budgets.team = actuals.team
)

select
    month,
    team,
    budget_usd,
    cost_usd,
    cast(budget_usd - cost_usd as decimal(28, 12)) as remaining_usd,
    cost_usd > budget_usd as is_over_budget
from compared
