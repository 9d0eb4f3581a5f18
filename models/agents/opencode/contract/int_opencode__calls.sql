{{ config(materialized='tracked_view') }}

with steps as (
    select
        entry_id,
        root_session_id,
        entry_type,
        created_at,
        reply,
        generate_subscripts(reply.steps, 1) - 1 as call_idx,
        unnest(reply.steps, max_depth := 3)
    from {{ ref('int_opencode__entries') }}
),

-- Before 1.3.16, `output` contained the reasoning, except with Google's API.
judged as (
    select
        *,
        total - input - output - cache_read - cache_write as beyond_output,
        case
            when beyond_output in (0, reasoning) then beyond_output = 0
            when reasoning > output or reply.is_from_2x or reply.session_version >= [1, 3, 16] then false
            when starts_with(reply.provider, 'google') then false
            when starts_with(reply.model, 'gemini') then reply.provider = 'github-copilot'
            else true
        end as is_reasoning_in_output
    from steps
)

select
    entry_id,
    root_session_id,
    call_idx,
    case when entry_type = 'compact_summary' then 'compaction' end as call_type,
    created_at as called_at,
    coalesce(reply.model, 'unknown') as model,
    reply.provider,
    input as input_tokens,
    case when is_reasoning_in_output then output else output + reasoning end as output_tokens,
    cache_read as cache_read_tokens,
    cache_write as cache_write_tokens,
    case when cost > 0 and cost < 1e6 then {'total': cost} end as recorded_cost
from judged
