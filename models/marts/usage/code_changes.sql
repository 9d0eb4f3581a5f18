{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with shell_words as (
    select
        *,
        -- A message or a script can mention a commit without making one, so quoted text is left out.
        regexp_replace(
            case when contains(command, 'commit') then command end,
            '(?s)<<-?\s*[''"]?\w+[''"]?([^\n]*)\n.*?\n\s*[A-Z_]+(\n|$)', '\1\2', 'g'
        ) as without_documents,
        regexp_replace(without_documents, '(?s)''[^'']*''|"(?:[^"\\]|\\.)*"', '_', 'g') as words
    from {{ ref('ctx_tool_calls') }}
    where {{ in_changed_sessions() }} and outcome = 'ok'
),

changes as (
    select
        *,
        len([
            step for step in regexp_split_to_array(words, '[;&|()\n]')
            if regexp_matches(step, '^\s*(then |do |\w+=\S*\s+)*git\s+(-[Cc]\s+\S+\s+|--\S+\s+)*commit(\s|$)')
            and not regexp_matches(step, ' (--amend|--dry-run|--help|-h)\b')
        ]) as commits
    from shell_words
    where lines_added > 0 or lines_removed > 0 or commits > 0
)

select
    changes.root_session_id as session_id,
    cast({{ to_local('changes.called_at') }} as date) as local_date,
    changes.project,
    changes.agent,
    nullif(messages.git_branch, '') as git_branch,
    cast(coalesce(sum(changes.lines_added), 0) as bigint) as lines_added,
    cast(coalesce(sum(changes.lines_removed), 0) as bigint) as lines_removed,
    cast(coalesce(sum(changes.commits), 0) as bigint) as commits
from changes
inner join {{ ref('int_messages') }} as messages
    on changes.session_id = messages.session_id and changes.seq = messages.seq
where {{ in_changed_sessions('messages.root_session_id') }}
group by all
