select parts.* replace (items.place as item)
from parts
inner join items on parts.item = items.item
where items.is_kept
order by all
