{{ config(materialized='tracked_view') }}

with steps as (
    select
        entry_id,
        root_session_id,
        entry_type,
        created_at,
        reply,
        generate_subscripts(reply.steps, 1) - 1 as call_idx,
        unnest(reply.steps) as step
    from {{ ref('int_opencode__entries') }}
),

-- Before 1.3.16, `output` contained the reasoning, except with Google's API.
judged as (
    select
        *,
        step.total - step.tokens.input - step.tokens.output - step.tokens.cache_read - step.tokens.cache_write
            as beyond_output,
        case
            when beyond_output in (0, step.tokens.reasoning) then beyond_output = 0
            when step.tokens.reasoning > step.tokens.output then false
            when reply.is_from_2x or reply.session_version >= [1, 3, 16] then false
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
    step.tokens.input as input_tokens,
    step.tokens.output
    + case when is_reasoning_in_output then 0 else step.tokens.reasoning end as output_tokens,
    step.tokens.cache_read as cache_read_tokens,
    step.tokens.cache_write as cache_write_tokens,
    case when step.cost > 0 and step.cost < 1e6 then { 'total': step.cost } end as recorded_cost
from judged
