-- The most that an item missing from the page can have cost. A list that ends above this is complete.
select
    cast(date_trunc('month', parts.day) as date) as day,
    parts.scope,
    coalesce(max(items.cost_usd), 0) as cost_usd
from parts
inner join items on parts.item = items.item
where not items.is_kept
group by all
order by all
