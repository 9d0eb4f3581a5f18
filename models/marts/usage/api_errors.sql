select
    errors.entry_id,
    errors.agent,
    errors.session_id,
    errors.occurred_at,
    errors.local_date,
    -- A session that got nothing but errors has no cost, and so no row in session_costs.
    coalesce(sessions.project, {{ without_worktree('errors.cwd') }}, 'unknown') as project,
    errors.kind,
    errors.http_status,
    errors.is_retried,
    errors.resets_at,
    errors.message
from {{ ref('int_error_lines') }} as errors
left join {{ ref('session_costs') }} as sessions on errors.session_id = sessions.session_id
-- Forks and backups copy error lines like any others.
qualify row_number() over (partition by errors.line_id order by errors.is_fork_copy, errors.entry_id) = 1
