with searches as (
    select
        root_session_id,
        session_id,
        seq,
        tool_use_id,
        called_at,
        project
    from {{ ref('ctx_tool_calls') }}
    -- A search that failed or was never answered costs nothing.
    where {{ in_changed_sessions() }} and tool_name = 'WebSearch' and not is_error
),

results as (
    select
        session_id,
        entry_id,
        answered_tool_use_ids[1] as tool_use_id
    from {{ ref('int_messages') }}
    where {{ in_changed_sessions() }} and role = 'toolResult'
),

counted_in_usage as (
    select
        ctx_session_id,
        seq
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }} and call_type = 'response' and web_search_requests > 0
)

select
    searches.root_session_id as session_id,
    cast({{ to_local('searches.called_at') }} as date) as local_date,
    searches.project
from searches
inner join results on searches.session_id = results.session_id and searches.tool_use_id = results.tool_use_id
inner join {{ ref('user_entries') }} as user_entries on results.entry_id = user_entries.entry_id
anti join counted_in_usage
    on searches.session_id = counted_in_usage.ctx_session_id and searches.seq = counted_in_usage.seq
where (user_entries.tool_use_result ->> '$.searchCount') is null
