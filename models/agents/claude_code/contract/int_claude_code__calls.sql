{{ config(meta={'refresh': 'new_lines'}) }}

with iterations as (
    select
        *,
        json_transform(
            usage.iterations, '[{"type": "varchar", "model": "varchar", {{ claude_count_keys() }}}]'
        ) as logged_steps,
        list_transform({{ numbered('logged_steps') }}, lambda step: {
            'call_idx': step.place,
            'type': step.type,
            'model': step.model,
            'tokens': {{ claude_token_counts('step') }}
        }) as steps,
        list_filter(steps, lambda step: step.type = 'fallback_message')[-1] as fallback
    from {{ ref('stg_claude_code__responses') }}
    where is_reply
),

-- The requests that the line's own counts add up: after a fallback, those of the model that answered.
responses as (
    select
        *,
        list_filter(
            steps,
            lambda step: step.type in ('message', 'fallback_message')
            and (fallback is null or step.call_idx >= fallback.call_idx or step.model = fallback.model)
        ) as own_steps
    from iterations
),

-- Each response's own call, then each step that its counts leave out.
steps as (
    select
        *,
        unnest(list_prepend(null, list_filter(
            steps,
            lambda step: step.type in ('advisor_message', 'compaction', 'message', 'fallback_message')
            and not list_contains(own_steps, step)
        ))) as step
    from responses
),

-- Why a model declined is said in a content block, which may be on an earlier line of the response.
refusals as (
    select
        message_id,
        list_sort(list({ 'entry_id': entry_id, 'model': declined_model, 'category': declined_category }))
            as fallbacks
    from {{ ref('stg_claude_code__responses') }}
    where declined_model is not null or declined_category is not null
    group by message_id
),

calls as (
    select
        steps.*,
        case
            when steps.step is null then 'response'
            when steps.step.type = 'advisor_message' then 'advisor'
            when steps.step.type = 'compaction' then 'compaction'
            else 'declined'
        end as call_type,
        coalesce(steps.step.tokens, steps.tokens) as counts,
        list_filter(refusals.fallbacks, lambda said: said.entry_id <= steps.entry_id) as fallbacks,
        coalesce(
            list_filter(fallbacks, lambda said: said.model = steps.step.model)[-1], fallbacks[-1]
        ) as refusal
    from steps
    left join refusals on steps.message_id = refusals.message_id
)

select
    entry_id,
    root_session_id,
    coalesce(step.call_idx, 0)::integer as call_idx,
    call_type,
    called_at,
    case call_type
        when 'advisor' then step.model
        when 'declined' then coalesce(step.model, refusal.model)
        else coalesce(step.model, model)
    end as model,
    step is not null or coalesce(usage.input_tokens, usage.output_tokens) is not null as has_counts,
    counts.input as input_tokens,
    counts.output as output_tokens,
    counts.cache_read as cache_read_tokens,
    counts.cache_write as cache_write_tokens,
    counts.cache_write_1h as cache_write_1h_tokens,
    case when step is null then [own.tokens for own in own_steps] end as requests,
    case when step is null then usage.server_tool_use.web_search_requests end as web_search_requests,
    -- Fast mode is not documented for an advisor.
    case when call_type <> 'advisor' then usage.speed ->> '$' end as speed,
    usage.service_tier ->> '$' as service_tier,
    usage.inference_geo ->> '$' as inference_geo,
    call_type = 'declined' or (step is null and stop_reason = 'refusal') as is_refusal,
    case when step is null then stop_details ->> '$.category' else refusal.category end as refusal_category
from calls

union all by name

-- WebSearch runs as a side request, whose count is on the tool's result.
select
    entry_id,
    root_session_id,
    'web_search' as call_type,
    written_at as called_at,
    search_count as web_search_requests
from {{ ref('stg_claude_code__parsed') }}
where entry_type = 'user' and search_count > 0
