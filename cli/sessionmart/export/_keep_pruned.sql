-- Any other earlier row that the warehouse now lacks was corrected, and goes.
insert into current_rows
with pruned as (
    select
        md5(session_id) as session_id,
        max(pruned_at) as pruned_at
    from sessionmart_archive.pruned_sessions
    group by all
)

select earlier.*
from earlier_rows as earlier
left join sessionmart_internal.int_session_facts as held on earlier.session_id = md5(held.root_session_id)
left join pruned on earlier.session_id = pruned.session_id
anti join current_rows as present on {same_key}
where
    held.root_session_id is null
    -- The session was resumed after the prune. The second test covers prunes from before they were recorded.
    or earlier.exported_at < pruned.pruned_at
    or earlier.{dated_by} < held.started_at
