with sized as (
    select
        seq,
        sum(coalesce(content_chars, 0)) over (order by seq) // getvariable('batch_chars')
        + seq // getvariable('batch_messages') as batch
    from sessionmart_internal.int_entries
    where
        session_id = getvariable('session_id')
        and seq between getvariable('first_seq') and getvariable('last_seq')
)

select list_sort(list(seq)) as seqs
from sized
group by batch
order by batch
