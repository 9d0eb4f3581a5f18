-- Is anything unpriced, rejected or new?
-- table: finding, subject, last_date as Last day, occurrences as Count
-- rows: first 40
with findings as (
    select * from warehouse_health
    union all by name
    -- No model can know this of itself.
    select
        'tables behind the archive' as finding,
        'lines that a failed or unfinished build loaded' as subject,
        last_entry_id - (select min(state.watermark) from sessionmart_internal.build_state as state)
            as occurrences,
        true as is_unpriced
    from sessionmart_archive.info
    where occurrences > 0
)

select
    finding,
    subject,
    min(local_date) as first_date,
    max(local_date) as last_date,
    sum(occurrences) as occurrences
from findings
-- Skipped files and new types belong to no day or project, so they are always listed.
where project is null or (in_period(local_date) and in_project(project))
group by finding, subject, is_unpriced
order by is_unpriced desc, finding desc, occurrences desc, subject asc;

-- notes:
select
    case
        when finding = 'unpriced model' then 'Give an unpriced model a rate or an alias in your price files.'
        when finding = 'old price list' then 'Upgrade sessionmart for newer prices, or write prices.csv.'
        when finding like 'tables behind %' then 'Run `sessionmart build`, which names the cause if it fails.'
        when finding = 'rejected line' then 'The rejected_lines table has each rejected line, and the reason.'
        when finding = 'skipped file' then 'The skipped_files table says why each file was skipped.'
        when finding like 'new %' then 'New types are kept in the archive, but no table has their fields yet.'
    end as advice
from report
group by advice
order by max(finding) desc
