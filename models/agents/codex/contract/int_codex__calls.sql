{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    case when is_compaction_call then 'compaction' else 'response' end as call_type,
    created_at as called_at,
    coalesce(model, 'unknown') as model,
    provider,
    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens,
    case when service_tier in ('priority', 'fast') then 'fast' end as speed,
    case when service_tier not in ('priority', 'fast', 'default', 'standard', 'auto') then service_tier end
        as service_tier
from {{ ref('int_codex__entries') }}
where kind = 'usage'
