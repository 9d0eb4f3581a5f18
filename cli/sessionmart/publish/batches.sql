-- Cuts the sessions' messages into runs whose rows in one table fit in memory together.
with messages as (
    select
        session_id,
        seq,
        entry_id,
        min(entry_id) over (partition by session_id) as session_start,
        case getvariable('table_name')
            when 'ctx_turns' then case when role = 'user' then 300 + coalesce(text_chars, 0) else 0 end
            when 'ctx_tool_calls' then case when role = 'assistant' then content_chars else 0 end
            else 500 + coalesce(text_chars, 0) + content_chars
        end as chars
    from sessionmart_internal.int_entries
    where root_session_id in (select unnest(getvariable('sessions')))
),

placed as (
    select
        *,
        row_number() over in_order as place,
        sum(chars) over in_order // getvariable('batch_chars') as batch
    from messages
    window in_order as (order by session_start, session_id, seq)
)

select
    list(distinct session_id) as sessions,
    arg_min(session_id, place) as first_session,
    arg_min(seq, place) as first_seq,
    arg_max(session_id, place) as last_session,
    arg_max(seq, place) as last_seq,
    min(entry_id) as first_entry_id,
    max(entry_id) as last_entry_id,
    -- Such a row always starts a new number, so it is a batch of its own.
    chars >= getvariable('batch_chars') as is_huge
from placed
group by batch, is_huge
order by min(place)
