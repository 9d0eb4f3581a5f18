-- The messages whose text has one of the keys, in the keys' order and then newest first.
with page as (
    select
        entries.search_key,
        entries.session_id,
        entries.seq,
        entries.created_at,
        entries.role,
        entries.turn_idx,
        entries.agent,
        entries.project,
        entries.root_session_id,
        ranked.place
    from sessionmart_internal.int_entries as entries
    inner join listed_keys() as ranked on entries.search_key = ranked.search_key
    where
        in_scope(entries.session_id, entries.root_session_id, entries.role, entries.created_at)
        and in_project(entries.project)
        and in_agent(entries.agent)
    order by ranked.place asc, entries.created_at desc, entries.session_id asc, entries.seq desc
    limit getvariable('row_limit') offset getvariable('row_offset')
)

select
    page.* exclude (page.place, page.created_at),
    cast(page.created_at as varchar) as created_at,
    local_time(page.created_at) as local_time,
    sessions.title
from page
left join ctx_sessions as sessions on page.root_session_id = sessions.session_id
order by page.place asc, page.created_at desc, page.session_id asc, page.seq desc
