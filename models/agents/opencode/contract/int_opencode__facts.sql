{{ config(materialized='tracked_view') }}

-- A session has a placeholder until a call, which is not logged, writes its title.
with sessions as (
    select
        *,
        subagent_id is null and not regexp_matches(title, '^New session - \d{4}-') as is_titled
    from {{ ref('int_opencode__sessions') }}
    where entry_id is not null
)

select
    entry_id,
    root_session_id,
    subagent_id,
    case when is_titled then title end as title,
    case when is_titled and not contains(title, '(fork #') then 'title' end as unlogged_call,
    created_at as stated_at,
    -- A folder outside its project is another worktree or clone of it.
    case when not {{ is_within('directory', 'repository_path') }} then directory end as worktree_path,
    case when worktree_path is not null then repository_path end as repository_path
from sessions
