-- Which of its parent's turns each stretch of a subagent worked for.
with messages as (
    select
        root_session_id,
        session_id,
        subagent_id,
        seq,
        opens_stretch,
        stretch_idx,
        stretch_started_at,
        stretch_turn_idx,
        answered_tool_use_ids,
        spawned_subagent_id
    from {{ ref('int_messages') }}
    where {{ in_changed_sessions() }}
),

metadata as (
    select
        root_session_id,
        subagent_id,
        arg_max(subagent_type, entry_id) as subagent_type,
        arg_max(spawning_tool_use_id, entry_id) as spawning_tool_use_id
    from {{ ref('int_session_facts') }}
    where subagent_id is not null and {{ in_changed_sessions() }}
    group by all
),

-- The result of the call that started a subagent names it, or its metadata names the call.
launches as (
    select
        messages.root_session_id,
        coalesce(messages.spawned_subagent_id, metadata.subagent_id) as launched_subagent_id,
        arg_min_null(messages.stretch_turn_idx, messages.seq) as turn_idx
    from messages
    left join metadata
        on messages.root_session_id = metadata.root_session_id
            and messages.answered_tool_use_ids[1] = metadata.spawning_tool_use_id
    where messages.subagent_id is null and launched_subagent_id is not null
    group by all
),

parent_prompts as (
    select
        root_session_id,
        stretch_started_at,
        arg_max_null(stretch_turn_idx, seq) as turn_idx
    from messages
    where subagent_id is null and opens_stretch
    group by all
),

subagent_stretches as (
    select distinct
        root_session_id,
        session_id,
        subagent_id,
        stretch_idx,
        stretch_started_at
    from messages
    where subagent_id is not null
)

select
    stretches.session_id,
    stretches.stretch_idx,
    stretches.stretch_started_at,
    metadata.subagent_type,
    -- A resumed subagent, or one with no known launch, works for the turn during which it was prompted.
    case
        when stretches.stretch_idx <= 1 and launches.launched_subagent_id is not null then launches.turn_idx
        else parent_prompts.turn_idx
    end as turn_idx
from subagent_stretches as stretches
asof left join parent_prompts
    on stretches.root_session_id = parent_prompts.root_session_id
        and stretches.stretch_started_at >= parent_prompts.stretch_started_at
left join launches
    on stretches.root_session_id = launches.root_session_id
        and stretches.subagent_id = launches.launched_subagent_id
left join metadata
    on stretches.root_session_id = metadata.root_session_id and stretches.subagent_id = metadata.subagent_id
