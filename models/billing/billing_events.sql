{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with calls as (
    select
        calls.* exclude (calls.root_session_id, calls.part_idx),
        messages.* exclude (messages.entry_id)
    from {{ ref('int_priced_calls') }} as calls
    inner join {{ ref('int_messages') }} as messages
        on calls.entry_id = messages.entry_id and calls.part_idx = messages.part_idx
    where {{ in_changed_sessions('messages.root_session_id') }}
),

tool_calls as (
    select * from {{ ref('int_tool_calls') }}
    where (search_count > 0 or mcp_server is not null) and {{ in_changed_sessions() }}
),

-- A search reported in a tool result is billed once per tool call, and not on top of its response's count.
repeated_searches as (
    select searches.entry_id
    from calls as searches
    inner join {{ ref('int_agent_tool_results') }} as results
        on searches.entry_id = results.entry_id and results.search_count > 0
    left join tool_calls
        on searches.root_session_id = tool_calls.root_session_id
            and results.tool_use_id = tool_calls.tool_use_id
    left join calls as responses
        on tool_calls.session_id = responses.session_id
            and tool_calls.seq = responses.seq
            and responses.call_type = 'response'
    where searches.call_type = 'web_search'
    qualify
        responses.web_search_requests > 0
        or rank() over (
            partition by searches.root_session_id, results.tool_use_id
            order by searches.session_id, searches.seq
        ) > 1
),

mcp_servers as (
    select
        session_id,
        seq,
        arg_min(mcp_server, call_idx) as mcp_server
    from tool_calls
    group by all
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
    coalesce(stretches.stated_type, calls.subagent_type, stretches.requested_type) as subagent_type,
    calls.skill,
    coalesce(calls.mcp_server, mcp_servers.mcp_server) as mcp_server,
    calls.trigger_source,
    case when not calls.spans_turns then stretches.turn_idx end as turn_idx,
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
    calls.is_progress_only,
    calls.call_idx,
    calls.call_count,
    calls.is_aggregate,
    calls.lacks_input,
    calls.has_counts,
    stretches.origin_turn_idx,
    calls.service_tier,
    calls.input_usd_per_mtok,
    calls.cache_write_5m_usd_per_mtok,
    calls.cache_write_1h_usd_per_mtok
from calls
left join {{ ref('int_stretches') }} as stretches
    on calls.session_id = stretches.session_id
        and calls.stretch_idx = stretches.stretch_idx
        and {{ in_changed_sessions('stretches.root_session_id') }}
left join mcp_servers on calls.session_id = mcp_servers.session_id and calls.seq = mcp_servers.seq
anti join repeated_searches on calls.entry_id = repeated_searches.entry_id and calls.call_type = 'web_search'
