with today as (
    select {{ fleet_today() }} as as_of
),

this_month as (
    select
        budgets.*,
        today.as_of,
        cast(budgets.cost_usd as double) / day(today.as_of) * day(last_day(today.as_of)) as projected_usd
    from {{ ref('fleet_budgets') }} as budgets
    inner join today on budgets.month = cast(date_trunc('month', today.as_of) as date)
)

select
    month,
    team,
    as_of,
    cast(projected_usd as decimal(28, 6)) as projected_usd,
    this_month.projected_usd > budget_usd as is_projected_over
from this_month
