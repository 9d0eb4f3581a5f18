{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with spend as (
    select
        session_id,
        min(agent) as agent,
        first(project order by first_call_at, project) as project,
        min(first_call_at) as first_call_at,
        max(last_call_at) as last_call_at,
        count(distinct turn_idx) as turns,
        cast(sum(calls) as bigint) as calls,
        cast(sum(unpriced_calls) as bigint) as unpriced_calls,
        cast(sum(output_tokens) as bigint) as output_tokens,
        cast(sum(total_tokens) as bigint) as total_tokens,
        {{ cost_of('is_delegated') }} as delegated_cost_usd,
        sum(cost_usd) as cost_usd
    from {{ ref('hourly_costs') }}
    where {{ in_changed_sessions('session_id') }}
    group by session_id
),

changes as (
    select
        session_id,
        cast(sum(lines_added) as bigint) as lines_added,
        cast(sum(lines_removed) as bigint) as lines_removed,
        cast(sum(commits) as bigint) as commits
    from {{ ref('code_changes') }}
    where {{ in_changed_sessions('session_id') }}
    group by session_id
)

select
    spend.session_id,
    spend.agent,
    spend.project,
    left(sessions.title, 200) as title,
    spend.* exclude (spend.session_id, spend.agent, spend.project),
    coalesce(changes.lines_added, 0) as lines_added,
    coalesce(changes.lines_removed, 0) as lines_removed,
    coalesce(changes.commits, 0) as commits
from spend
left join {{ ref('ctx_sessions') }} as sessions
    on spend.session_id = sessions.session_id and {{ in_changed_sessions('sessions.session_id') }}
left join changes on spend.session_id = changes.session_id
