select
    messages.entry_id,
    0 as call_idx,
    if(messages.is_reply, 'response', 'summary') as call_type,
    messages.created_at as called_at,
    messages.model,
    usage.has_counts,
    struct_pack(
        input := usage.input_tokens,
        output := usage.output_tokens,
        cache_read := usage.cache_read_tokens,
        cache_write := usage.cache_write_tokens,
        cache_write_1h := usage.cache_write_1h_tokens
    ) as tokens,
    usage.recorded_cost
from {{ ref('stg_openclaw__message_lines') }} as messages
inner join {{ ref('stg_openclaw__usage') }} as usage on messages.entry_id = usage.entry_id
where
    messages.input_tokens is not null
    -- A request that failed or was cancelled before it began reports zeros. Nothing was billed.
    and (
        not usage.has_counts
        or usage.recorded_cost is not null
        or usage.input_tokens + usage.output_tokens + usage.cache_read_tokens + usage.cache_write_tokens > 0
    )
