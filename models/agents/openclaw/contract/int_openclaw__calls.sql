{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    case when is_reply then 'response' when kind = 'usage' then 'side' else 'summary' end as call_type,
    first_written_at as called_at,
    model,
    provider,
    has_counts,
    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens,
    cache_write_1h_tokens,
    recorded_cost,
    is_run_summary as is_aggregate
from {{ ref('int_openclaw__steps') }}
where
    has_call
    -- A request that failed or was cancelled before it began reports zeros. Nothing was billed.
    and (
        not has_counts
        or recorded_cost is not null
        or input_tokens + output_tokens + cache_read_tokens + cache_write_tokens > 0
    )
