{{ config(materialized='tracked_view') }}

with errors as (
    select
        * replace (
            coalesce(
                http_status, try_cast(regexp_extract(message, '^(API Error: )?([45]\d\d)\b', 2) as integer)
            ) as http_status
        ),
        lower(concat_ws(' ', error_code, message)) as wording
    from {{ ref('int_agent_errors') }}
    -- Forks and backups copy error lines like any others.
    qualify row_number() over (partition by agent, error_key order by is_fork_copy, entry_id) = 1
)

select
    errors.entry_id,
    errors.agent,
    errors.root_session_id as session_id,
    errors.occurred_at,
    cast({{ to_local('errors.occurred_at') }} as date) as local_date,
    coalesce(sessions.project, {{ without_worktree(plain_path('errors.cwd')) }}, 'unknown') as project,
    case
        when errors.http_status = 429 then 'rate limit'
        when regexp_matches(errors.wording, 'rate.limit|usage limit|hit your .*limit|limit reached.*reset')
            then 'rate limit'
        when errors.http_status = 529 or contains(errors.wording, 'overloaded') then 'overloaded'
        when errors.http_status in (401, 403) or regexp_matches(errors.wording, 'authentication|api key')
            then 'login'
        when errors.http_status >= 500 or contains(errors.wording, 'server_error') then 'server'
        when errors.http_status >= 400 or regexp_matches(errors.wording, 'invalid_request|billing_error')
            then 'request'
        when regexp_matches(errors.wording, 'connect|econn|socket|timed out|timeout') then 'network'
        else 'other'
    end as kind,
    errors.http_status,
    errors.is_retried,
    errors.resets_at,
    left(errors.message, 300) as message
from errors
left join {{ ref('int_sessions') }} as sessions on errors.root_session_id = sessions.root_session_id
