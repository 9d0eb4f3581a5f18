select
    file_name,
    row_no,
    lower(owner) as owner_key,
    -- One spelling per team, however the two files capitalise it.
    min(team) over (partition by lower(team)) as team,
    coalesce(valid_from, date '1900-01-01') as valid_from,
    coalesce(valid_to, date '9999-12-31') as valid_to,
    month,
    cast(budget_usd as decimal(28, 12)) as budget_usd
from {{ fleet_csv_rows() }}
where case when problem is null then true else {{ fleet_refuse('problem') }} end
