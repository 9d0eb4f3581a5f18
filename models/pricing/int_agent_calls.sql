{{ config(materialized='ephemeral') }}

select
    entry_id,
    0 as part_idx,
    cast(null as varchar) as root_session_id,
    cast(call_idx as integer) as call_idx,
    call_type,
    called_at,
    model,
    provider,
    has_counts,
    tokens.input as input_tokens,
    tokens.output as output_tokens,
    tokens.cache_read as cache_read_tokens,
    tokens.cache_write as cache_write_tokens,
    tokens.cache_write_1h as cache_write_1h_tokens,
    requests,
    {{ token_count('web_search_requests') }} as web_search_requests,
    speed,
    service_tier,
    inference_geo,
    coalesce(is_refusal, false) as is_refusal,
    refusal_category,
    recorded_cost,
    false as is_aggregate,
    cast(1 as bigint) as call_count,
    false as lacks_input
from (
    select * from {{ ref('stg_claude_code__calls') }}
    union all by name
    select
        calls.*,
        messages.provider
    from {{ ref('stg_openclaw__calls') }} as calls
    inner join {{ ref('stg_openclaw__message_lines') }} as messages on calls.entry_id = messages.entry_id
)
