-- Which items of a list the page carries: the costliest overall, and of each month, day and scope,
-- so that most filters find their own top ten among them.
create or replace temp table items as
with totals as (
    select
        item,
        min(day) as day,
        min(scope) as scope,
        sum(cost_usd) as cost_usd
    from parts
    group by item
),

ranked as (
    select
        *,
        row_number() over (order by cost_usd desc, item asc) as place
    from totals
),

claims as (
    select
        *,
        least(
            place / 500,
            row_number() over (partition by date_trunc('month', day) order by place) / 20,
            row_number() over (partition by scope order by place) / 5,
            row_number() over (partition by day order by place)
        ) as claim
    from ranked
)

select
    item,
    place,
    cost_usd,
    row_number() over (order by claim, place) <= getvariable('max_list_items') as is_kept
from claims
