{{ config(meta={
    'refresh': 'changed_sessions', 'session_column': 'root_session_id', 'compress': ['tool_use_id', 'command']
}) }}

with messages as (
    select
        messages.message_key,
        messages.agent,
        messages.root_session_id,
        messages.session_id,
        messages.seq,
        messages.created_at,
        messages.is_split,
        messages.entry_id,
        messages.part_idx,
        messages.stretch_idx,
        messages.turn_idx,
        messages.project,
        entries.block_ids,
        entries.text_chars,
        entries.result_chars
    from {{ ref('int_messages') }} as messages
    inner join {{ ref('int_entries') }} as entries
        on messages.session_id = entries.session_id and messages.seq = entries.seq
    where
        messages.role <> 'user'
        and {{ in_changed_sessions('messages.root_session_id') }}
        and {{ in_changed_sessions('entries.root_session_id') }}
),

-- The lines whose blocks make up each message: all parts of a split one, else the line that counts.
lines as (
    select
        messages.* exclude (messages.entry_id, messages.part_idx),
        credited.entry_id,
        credited.part_idx,
        credited.line_order,
        credited.written_at
    from {{ ref('int_credited_lines') }} as credited
    inner join messages on credited.message_key = messages.message_key
    where (messages.is_split or credited.is_counted) and {{ in_changed_sessions('credited.root_session_id') }}
),

near_calls as (
    select * from {{ ref('int_agent_tool_calls') }}
    where {{ near_changed_lines() }}
),

calls as (
    select
        lines.* exclude (lines.block_ids, lines.text_chars, lines.result_chars),
        calls.* exclude (calls.entry_id, calls.part_idx, calls.root_session_id),
        -- The place of its id among the message's blocks, unless the id does not tell.
        case
            when len(list_filter(lines.block_ids, lambda id: id = calls.tool_use_id)) = 1 -- noqa: RF02
                then list_position(lines.block_ids, calls.tool_use_id) - 1
            else calls.block_idx
        end::integer as call_idx,
        -- A call starts at its own line, which can be well after the first line of its response.
        min(lines.written_at) over (partition by lines.message_key, call_idx) as called_at
    from near_calls as calls
    inner join lines on calls.entry_id = lines.entry_id and calls.part_idx = lines.part_idx
    qualify
        row_number() over (
            partition by lines.message_key, call_idx
            order by lines.line_order, calls.block_idx, calls.tool_use_id
        ) = 1
),

near_results as (
    select * from {{ ref('int_agent_tool_results') }}
    where {{ near_changed_lines() }}
),

results as (
    select
        results.* exclude (results.entry_id, results.part_idx, results.root_session_id),
        messages.session_id,
        messages.seq,
        messages.created_at,
        case
            when messages.result_chars is null then messages.text_chars
            else messages.result_chars[results.result_idx + 1]
        end as result_chars
    from near_results as results
    inner join messages on results.entry_id = messages.entry_id and results.part_idx = messages.part_idx
    qualify
        row_number() over (
            partition by messages.session_id, messages.seq, results.tool_use_id order by results.result_idx
        ) = 1
)

select
    calls.session_id,
    calls.seq,
    calls.call_idx,
    {{ shortened('calls.tool_name') }} as tool_name,
    calls.tool_use_id,
    results.outcome = 'error' as is_error,
    coalesce(results.duration_ms, date_diff('millisecond', calls.called_at, results.created_at))
        as duration_ms,
    case when results.seq is not null then coalesce(results.result_chars, 0) end as result_chars,
    calls.called_at,
    {{ shortened('calls.target_path') }} as target_path,
    calls.root_session_id,
    calls.turn_idx,
    calls.project,
    calls.agent,
    results.outcome,
    coalesce(calls.mcp_server, nullif(regexp_extract(calls.tool_name, '^mcp__(.+?)__', 1), '')) as mcp_server,
    case
        when calls.mcp_server is not null or calls.tool_name like 'mcp\_\_%' escape '\' then 'mcp' else
            calls.tool_kind
    end
        as tool_kind,
    {{ shortened('calls.command') }} as command,
    results.seq as result_seq,
    results.spawned_subagent_id,
    coalesce(results.lines_added, calls.lines_added) as lines_added,
    coalesce(results.lines_removed, calls.lines_removed) as lines_removed,
    calls.stretch_idx,
    calls.subagent_type,
    results.background_task_id,
    calls.is_paid_search,
    results.search_count
from calls
-- The next result with the call's id, since some providers use an id again in later responses.
asof left join results
    on calls.session_id = results.session_id
        and calls.tool_use_id = results.tool_use_id
        and calls.seq < results.seq
