-- One message for each key, to read its text from. Long ones are numbered in batches that fit in memory.
create or replace temp table search_sources as
with sources as (
    select
        entries.search_key,
        min({
            'is_long': entries.has_long_values,
            'row_id': entries.rowid,
            'chars': entries.content_chars
        }) as source
    from sessionmart_internal.int_entries as entries
    semi join listed_keys() as listed on entries.search_key = listed.search_key
    group by entries.search_key
)

select
    search_key,
    source.row_id,
    case
        when source.is_long
            then
                sum(source.chars) over (partition by source.is_long order by source.row_id)
                // getvariable('batch_chars')
    end as batch
from sources
