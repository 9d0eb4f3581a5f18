{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id', 'compress': ['user_text']}) }}

with messages as (
    select
        session_id,
        seq,
        turn_idx,
        opens_stretch,
        is_reply,
        created_at,
        ended_at,
        clean_text,
        entry_id
    from {{ ref('int_messages') }}
    where turn_idx is not null and {{ in_changed_sessions() }}
),

replies as (
    select
        session_id,
        turn_idx,
        max(seq) as end_seq,
        max(ended_at) as ended_at
    from messages
    where is_reply
    group by session_id, turn_idx
),

tool_calls as (
    select
        session_id,
        turn_idx,
        count(distinct seq) as replies_with_calls
    from {{ ref('int_tool_calls') }}
    where {{ in_changed_sessions() }}
    group by session_id, turn_idx
),

events as (
    select
        *,
        coalesce(trigger_source = 'subagent', false) as is_delegated,
        call_type = 'response' and not is_delegated as is_own_reply
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }}
),

bills as (
    select
        session_id,
        turn_idx,
        sum(input_tokens) filter (where is_own_reply) as input_tokens,
        sum(output_tokens) filter (where is_own_reply) as output_tokens,
        sum(cache_read_tokens) filter (where is_own_reply) as cache_read_tokens,
        sum(cache_write_tokens) filter (where is_own_reply) as cache_write_tokens,
        sum(cost_usd) filter (where not is_delegated) as cost_usd,
        bool_or(is_delegated) as has_delegated,
        sum(cost_usd) filter (where is_delegated) as delegated_cost_usd
    from events
    group by session_id, turn_idx
)

select
    prompts.session_id,
    prompts.turn_idx,
    prompts.seq as user_seq,
    replies.end_seq,
    prompts.clean_text as user_text,
    try_cast(coalesce(bills.input_tokens, 0) as bigint) as total_input_tokens,
    try_cast(coalesce(bills.output_tokens, 0) as bigint) as total_output_tokens,
    coalesce(tool_calls.replies_with_calls, 0)::integer as tool_call_count,
    date_diff('millisecond', prompts.created_at, replies.ended_at) as latency_ms,
    prompts.created_at as started_at,
    try_cast(coalesce(bills.cache_read_tokens, 0) as bigint) as total_cache_read_tokens,
    try_cast(coalesce(bills.cache_write_tokens, 0) as bigint) as total_cache_write_tokens,
    bills.cost_usd,
    case when bills.has_delegated then bills.delegated_cost_usd else 0 end as delegated_cost_usd,
    prompts.entry_id
from messages as prompts
inner join replies on prompts.session_id = replies.session_id and prompts.turn_idx = replies.turn_idx
left join tool_calls on prompts.session_id = tool_calls.session_id and prompts.turn_idx = tool_calls.turn_idx
left join bills on prompts.session_id = bills.session_id and prompts.turn_idx = bills.turn_idx
where prompts.opens_stretch
