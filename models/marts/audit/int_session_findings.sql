{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

-- Where a session's bill is known to be short.
with events as (
    select * from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }}
),

doubtful_calls as (
    select
        session_id,
        occurred_at,
        project,
        call_count as occurrences,
        unnest([
            case
                when cost_usd is null and not has_counts then ['unpriced call', 'its usage is not logged']
                when cost_usd is null then ['unpriced model', coalesce(model, '(unknown)')]
            end,
            case when is_unfinished then ['unfinished response', 'output count is a lower bound'] end,
            case when lacks_input then ['call without input', 'only its output is logged'] end
        ]) as found
    from events
    where cost_usd is null or is_unfinished or lacks_input
),

-- A search that failed or was never answered costs nothing.
uncounted_searches as (
    select
        calls.root_session_id as session_id,
        calls.called_at as occurred_at,
        calls.project,
        ['unpriced search', calls.tool_name || ' without a searchCount'] as found
    from {{ ref('int_tool_calls') }} as calls
    anti join events
        on calls.session_id = events.ctx_session_id
            and calls.seq = events.seq
            and events.web_search_requests > 0
    where
        calls.is_paid_search and calls.outcome = 'ok' and calls.search_count is null
        and {{ in_changed_sessions('calls.root_session_id') }}
),

missing_subagents as (
    select
        subagents.root_session_id as session_id,
        subagents.launched_at as occurred_at,
        subagents.project,
        ['missing subagent', subagents.root_session_id || ':subagent:' || subagents.subagent_id] as found
    from {{ ref('int_subagents') }} as subagents
    anti join {{ ref('int_agent_messages') }} as messages
        on subagents.subagent_id = messages.subagent_id
            and subagents.root_session_id = messages.root_session_id
            and {{ in_changed_sessions('messages.root_session_id') }}
    where subagents.launch_seq is not null and {{ in_changed_sessions('subagents.root_session_id') }}
),

unlogged_calls as (
    select distinct on (facts.root_session_id, facts.unlogged_call, facts.stated_at, facts.title)
        facts.root_session_id as session_id,
        coalesce(facts.stated_at, sessions.started_at) as occurred_at,
        sessions.project,
        ['call without usage', facts.unlogged_call] as found
    from {{ ref('int_agent_facts') }} as facts
    inner join {{ ref('int_sessions') }} as sessions on facts.root_session_id = sessions.root_session_id
    where facts.unlogged_call is not null and {{ in_changed_sessions('facts.root_session_id') }}
),

findings as (
    select * from doubtful_calls
    union all by name
    select * from uncounted_searches
    union all by name
    select * from missing_subagents
    union all by name
    select * from unlogged_calls
)

select
    session_id,
    cast({{ to_local('occurred_at') }} as date) as local_date,
    coalesce(project, 'unknown') as project,
    found[1] as finding,
    found[2] as subject,
    sum(coalesce(occurrences, 1))::bigint as occurrences
from findings
where found is not null
group by all
