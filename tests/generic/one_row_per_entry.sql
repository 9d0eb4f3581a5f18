{#
    The table has exactly one row for each entry of its type, and no others. That is its unique key, its
    reference to entries and the proof that no line was lost, from one pass over two narrow columns.
#}
{% test one_row_per_entry(model, entry_type) %}

with both_sides as (
    select entry_id, true as is_row from {{ model }}
    union all
    select entry_id, false as is_row from {{ ref('entries') }}
    where type = '{{ entry_type }}'
)

select
    entry_id,
    count(*) filter (where is_row) as rows_in_table,
    count(*) filter (where not is_row) as entries_of_type
from both_sides
group by entry_id
having rows_in_table != 1 or entries_of_type != 1

{% endtest %}
