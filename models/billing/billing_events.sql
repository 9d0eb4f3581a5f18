with messages as (
    select * exclude (model, provider, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens)
    from {{ ref('int_messages') }}
    where {{ in_changed_sessions() }}
),

calls as (
    select
        calls.* exclude (calls.root_session_id),
        messages.* exclude (messages.entry_id)
    from messages
    inner join {{ ref('int_priced_calls') }} as calls on messages.entry_id = calls.entry_id
),

-- Tool calls of responses whose own usage already counts searches.
searches_in_usage as (
    select
        calls.root_session_id,
        unnest(lines.tool_use_ids) as tool_use_id
    from calls
    inner join {{ ref('int_message_lines') }} as lines on calls.message_key = lines.message_key
    where calls.call_type = 'response' and calls.web_search_requests > 0
),

-- A search reported in a tool result is billed once per tool call, and not on top of that count.
repeated_searches as (
    select calls.entry_id
    from calls
    left join searches_in_usage
        on calls.root_session_id = searches_in_usage.root_session_id
            and calls.answered_tool_use_ids[1] = searches_in_usage.tool_use_id
    where calls.call_type = 'web_search'
    qualify
        searches_in_usage.tool_use_id is not null
        or rank() over (
            partition by calls.root_session_id, calls.answered_tool_use_ids[1]
            order by calls.session_id, calls.seq
        ) > 1
)

select
    md5(calls.message_key || ':' || calls.call_idx) as event_id,
    calls.root_session_id as session_id,
    calls.created_at as occurred_at,
    {{ to_local('calls.created_at') }}::date as local_date,
    calls.agent,
    calls.call_type,
    calls.model,
    calls.price_key,
    calls.provider,
    calls.project,
    nullif(calls.git_branch, '') as git_branch,
    calls.subagent_id,
    coalesce(delegations.subagent_type, calls.subagent_type) as subagent_type,
    calls.skill,
    calls.mcp_server,
    calls.trigger_source,
    coalesce(calls.stretch_turn_idx, delegations.turn_idx) as turn_idx,
    calls.session_id as ctx_session_id,
    calls.seq,
    calls.entry_id,
    calls.input_tokens,
    calls.output_tokens,
    calls.cache_read_tokens,
    calls.cache_write_tokens,
    calls.cache_write_1h_tokens,
    calls.web_search_requests,
    calls.context_tokens,
    calls.is_fast,
    calls.is_long_context,
    calls.input_cost_usd,
    calls.output_cost_usd,
    calls.cache_read_cost_usd,
    calls.cache_write_cost_usd,
    calls.web_search_cost_usd,
    calls.cost_usd,
    calls.cache_read_usd_per_mtok,
    calls.price_source,
    case when calls.call_type = 'response' then calls.cache_miss_reason end as cache_miss_reason,
    calls.is_unfinished and calls.call_type = 'response' as is_unfinished,
    calls.is_progress_only
from calls
left join {{ ref('int_delegations') }} as delegations
    on calls.session_id = delegations.session_id
        and calls.stretch_idx = delegations.stretch_idx
        and calls.stretch_started_at is not distinct from delegations.stretch_started_at
anti join repeated_searches on calls.entry_id = repeated_searches.entry_id
