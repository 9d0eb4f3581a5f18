{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with spend as (
    select
        session_id,
        turn_idx,
        local_date,
        project,
        min(occurred_at) as first_call_at,
        count(*) as calls,
        cast(sum(output_tokens) as bigint) as output_tokens,
        cast(sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens) as bigint)
            as total_tokens,
        coalesce(sum(cost_usd) filter (where trigger_source = 'subagent'), 0) as delegated_cost_usd,
        sum(cost_usd) as cost_usd
    from {{ ref('billing_events') }}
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
    spend.calls,
    spend.output_tokens,
    spend.total_tokens,
    spend.delegated_cost_usd,
    spend.cost_usd
from spend
left join prompts on spend.session_id = prompts.session_id and spend.turn_idx = prompts.turn_idx
