-- assistant_entries_deduped loses no response, and holds none twice.
{{ config(tags='whole_build') }}

select coalesce(nullif(lines.message_id, ''), lines.request_id) as response_id
from {{ ref('assistant_entries') }} as lines
left join {{ ref('assistant_entries_deduped') }} as deduped on lines.entry_id = deduped.entry_id
where response_id <> ''
group by response_id
having
    count(deduped.entry_id) = 0
    -- Only a relay that gives no request id can use a message id again.
    or (count(deduped.entry_id) > 1 and bool_and(coalesce(lines.request_id, '') <> ''))
