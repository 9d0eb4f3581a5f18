-- Every call of a message's own shows in ctx_session_entries, once.
with tokens as (
    select
        root_session_id as session_id,
        [input_tokens, output_tokens, cache_read_tokens, cache_write_tokens] as counts,
        1 as side
    from {{ ref('ctx_session_entries') }}
    where {{ in_changed_sessions() }}
    union all
    select
        session_id,
        [input_tokens, output_tokens, cache_read_tokens, cache_write_tokens] as counts,
        -1 as side
    from {{ ref('billing_events') }}
    where call_idx = 0 and not is_progress_only and {{ in_changed_sessions('session_id') }}
)

select session_id
from tokens
group by session_id
having
    sum(side * counts[1]) <> 0 or sum(side * counts[2]) <> 0
    or sum(side * counts[3]) <> 0 or sum(side * counts[4]) <> 0
