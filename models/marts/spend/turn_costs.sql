{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with spend as (
    select
        session_id,
        turn_idx,
        local_date,
        project,
        min(first_call_at) as first_call_at,
        cast(sum(calls) as bigint) as calls,
        cast(sum(output_tokens) as bigint) as output_tokens,
        cast(sum(total_tokens) as bigint) as total_tokens,
        {{ cost_of('is_delegated') }} as delegated_cost_usd,
        sum(cost_usd) as cost_usd,
        {{ cost_of('is_background') }} as background_cost_usd,
        cast(sum(unpriced_calls) as bigint) as unpriced_calls
    from {{ ref('hourly_costs') }}
    where {{ in_changed_sessions('session_id') }}
    group by all
),

prompts as (
    select
        session_id,
        turn_idx,
        started_at,
        trim(regexp_replace(left(user_text, 200), '\s+', ' ', 'g')) as prompt
    from {{ ref('int_turns') }}
    where {{ in_changed_sessions('session_id') }}
)

select
    spend.session_id,
    spend.turn_idx,
    spend.local_date,
    spend.project,
    coalesce(prompts.started_at, spend.first_call_at) as started_at,
    prompts.prompt,
    spend.* exclude (spend.session_id, spend.turn_idx, spend.local_date, spend.project, spend.first_call_at)
from spend
left join prompts on spend.session_id = prompts.session_id and spend.turn_idx = prompts.turn_idx
