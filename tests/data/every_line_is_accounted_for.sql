-- Each line landed from a Claude Code transcript is in exactly one of entries and rejected_lines.
with accounted as (
    select entry_id from {{ ref('entries') }}
    union all
    select entry_id from {{ ref('rejected_lines') }}
)

select
    landed.entry_id,
    count(accounted.entry_id) as times_found
from {{ ref('stg_archive__lines') }} as landed
left join accounted on landed.entry_id = accounted.entry_id
where landed.file_format = 'claude_code'
group by landed.entry_id
having times_found != 1
