{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'thread_id'}) }}

with recursive lines as (
    select
        entry_id,
        session_id
    from {{ ref('int_codex__lines') }}
    where {{ in_linked_sessions('session_id') }}
),

-- A copied header counts too: it may be all that is left of an ancestor.
headers as (
    select
        parsed.named_thread_id as thread_id,
        unnest(parsed.header) -- noqa: AL03
    from {{ ref('stg_codex__lines') }} as parsed
    semi join lines on parsed.entry_id = lines.entry_id
    where parsed.kind = 'header' and parsed.named_thread_id is not null
    union all by name
    select distinct session_id as thread_id from lines
),

threads as (
    select
        thread_id,
        min(started_at) as started_at,
        min(nullif(coalesce(forked_from_id, parent_id, history_base_id), thread_id)) as source_id,
        min(nullif(coalesce(top_id, parent_id), thread_id)) filter (where is_subagent) as superior_id,
        count(coalesce(forked_from_id, nullif(history_base_id, thread_id))) > 0 as inherits_history,
        coalesce(bool_or(is_subagent), false) as is_subagent,
        min(subagent_type) as subagent_type
    from headers
    group by thread_id
),

-- Each path begins at the thread and leads back as far as the headers tell. A damaged file may hold a cycle.
descents as (
    select
        thread_id,
        [thread_id] as path
    from threads
    union all
    select
        descents.thread_id,
        list_append(descents.path, threads.source_id) as path
    from descents
    inner join threads on descents.path[-1] = threads.thread_id
    where threads.source_id is not null and not list_contains(descents.path, threads.source_id)
),

delegations as (
    select
        thread_id,
        [thread_id] as path
    from threads
    union all
    select
        delegations.thread_id,
        list_append(delegations.path, threads.superior_id) as path
    from delegations
    inner join threads on delegations.path[-1] = threads.thread_id
    where threads.superior_id is not null and not list_contains(delegations.path, threads.superior_id)
),

lineages as (
    select
        thread_id,
        arg_max(path, len(path)) as path
    from descents
    group by thread_id
),

roots as (
    select
        thread_id,
        arg_max(path[-1], len(path)) as root_session_id
    from delegations
    group by thread_id
)

select
    threads.thread_id,
    roots.root_session_id,
    lineages.path[-1] as family_id,
    case when threads.inherits_history then lineages.path[2:] else [] end as ancestor_ids,
    threads.started_at,
    threads.inherits_history,
    threads.is_subagent,
    threads.subagent_type
from threads
inner join lineages on threads.thread_id = lineages.thread_id
inner join roots on threads.thread_id = roots.thread_id
