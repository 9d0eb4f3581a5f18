with spend as (
    select
        seq,
        arg_min(model, call_type <> 'response') as model,
        sum(call_count) as calls,
        max(context_tokens) filter (where call_type = 'response' and not is_aggregate) as context_tokens,
        case when count(cost_usd) = count(*) then sum(cost_usd) end as cost_usd
    from billing_events
    where
        ctx_session_id = getvariable('session_id')
        and seq between getvariable('first_seq') and getvariable('last_seq')
    group by seq
)

select
    entries.session_id,
    entries.seq,
    entries.turn_idx,
    entries.role,
    entries.entry_type,
    entries.trigger_source,
    entries.sender_display,
    local_time(entries.created_at) as created_at,
    entries.content_text,
    entries.content_blocks,
    entries.has_long_values,
    spend.model,
    coalesce(spend.calls, 0) as calls,
    spend.context_tokens,
    spend.cost_usd
from sessionmart_internal.int_entries as entries
left join spend on entries.seq = spend.seq
where
    entries.session_id = getvariable('session_id')
    and entries.seq between getvariable('first_seq') and getvariable('last_seq')
    and list_contains(getvariable('seqs'), entries.seq)
order by entries.seq
