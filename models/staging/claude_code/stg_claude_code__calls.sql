with fallback_lines as not materialized (
    select
        *,
        list_filter(iterations, lambda step: step.type = 'fallback_message')[-1] as fallback
    from {{ ref('stg_claude_code__usage_lines') }}
),

usage_lines as not materialized (
    select
        *,
        -- The requests that the line's own counts add up: after a fallback, those of the model that answered.
        list_filter(
            iterations,
            lambda step: step.type in ('message', 'fallback_message')
            and (fallback is null or step.call_idx >= fallback.call_idx or step.model = fallback.model)
        ) as own_steps
    from fallback_lines
),

extra_steps as (
    select
        *,
        unnest(list_filter(
            iterations,
            lambda step: step.type in ('advisor_message', 'compaction', 'message', 'fallback_message')
            and not list_contains(own_steps, step)
        )) as step
    from usage_lines
    where len(iterations) > len(own_steps)
),

-- Why a model declined is said in a content block, which may be on an earlier line of the response.
fallback_blocks as (
    select
        entry_id,
        message_id,
        fallback_block['from'].model as declined_model,
        fallback_block['trigger'].category as category
    from {{ ref('stg_claude_code__usage_lines') }}
    where fallback_block is not null
),

extra_calls as (
    select
        extra_steps.entry_id,
        extra_steps.step.call_idx,
        case extra_steps.step.type
            when 'advisor_message' then 'advisor'
            when 'compaction' then 'compaction'
            else 'declined'
        end as call_type,
        extra_steps.called_at,
        extra_steps.model as response_model,
        extra_steps.step.model as step_model,
        extra_steps.step.tokens,
        extra_steps.speed,
        extra_steps.inference_geo,
        extra_steps.service_tier,
        arg_max(fallback_blocks.declined_model, fallback_blocks.entry_id) as declined_model,
        arg_max_null(
            fallback_blocks.category,
            (fallback_blocks.declined_model = extra_steps.step.model, fallback_blocks.entry_id)
        ) as refusal_category
    from extra_steps
    left join fallback_blocks
        on
            extra_steps.message_id = fallback_blocks.message_id
            and extra_steps.entry_id >= fallback_blocks.entry_id
    group by all
)

select
    entry_id,
    0 as call_idx,
    call_type,
    called_at,
    model,
    has_counts,
    tokens,
    list_transform(own_steps, lambda step: step.tokens) as requests,
    web_search_requests,
    speed,
    inference_geo,
    service_tier,
    stop_reason = 'refusal' as is_refusal,
    refusal_category
from usage_lines

union all by name

select
    entry_id,
    call_idx,
    call_type,
    called_at,
    coalesce(
        step_model,
        if(call_type = 'compaction', response_model, null),
        if(call_type = 'declined', declined_model, null)
    ) as model,
    true as has_counts,
    tokens,
    [tokens] as requests,
    0 as web_search_requests,
    -- Fast mode is not documented for an advisor.
    if(call_type = 'advisor', null, speed) as speed,
    inference_geo,
    service_tier,
    call_type = 'declined' as is_refusal,
    refusal_category
from extra_calls
