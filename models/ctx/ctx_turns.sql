with messages as (
    select * from {{ ref('int_messages') }}
    where turn_idx is not null and {{ in_changed_sessions() }}
),

replies as (
    select
        messages.session_id,
        messages.turn_idx,
        max(messages.seq) as end_seq,
        max(messages.ended_at) as ended_at,
        sum(messages.input_tokens) as input_tokens,
        sum(messages.output_tokens) as output_tokens,
        sum(messages.cache_read_tokens) as cache_read_tokens,
        sum(messages.cache_write_tokens) as cache_write_tokens,
        count(*) filter (
            where (messages.session_id, messages.seq) in (
                select (calls.session_id, calls.seq) from {{ ref('ctx_tool_calls') }} as calls
                where {{ in_changed_sessions('calls.root_session_id') }}
            )
        ) as tool_call_count
    from messages
    where messages.is_reply
    group by messages.session_id, messages.turn_idx
),

costs as (
    select
        session_id,
        turn_idx,
        sum(cost_usd) filter (where trigger_source is distinct from 'subagent') as cost_usd,
        sum(case when trigger_source = 'subagent' then cost_usd else 0 end) as delegated_cost_usd
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }}
    group by session_id, turn_idx
)

select
    prompts.session_id,
    prompts.turn_idx,
    prompts.seq as user_seq,
    replies.end_seq,
    prompts.clean_text as user_text,
    try_cast(replies.input_tokens as bigint) as total_input_tokens,
    try_cast(replies.output_tokens as bigint) as total_output_tokens,
    replies.tool_call_count::integer as tool_call_count,
    date_diff('millisecond', prompts.created_at, replies.ended_at) as latency_ms,
    prompts.created_at as started_at,
    try_cast(replies.cache_read_tokens as bigint) as total_cache_read_tokens,
    try_cast(replies.cache_write_tokens as bigint) as total_cache_write_tokens,
    costs.cost_usd,
    coalesce(costs.delegated_cost_usd, 0) as delegated_cost_usd
from messages as prompts
inner join replies on prompts.session_id = replies.session_id and prompts.turn_idx = replies.turn_idx
left join costs on prompts.session_id = costs.session_id and prompts.turn_idx = costs.turn_idx
where prompts.opens_stretch
