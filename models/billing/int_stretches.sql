{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'root_session_id'}) }}

-- Which prompt each stretch of messages worked for.
with recursive stretches as materialized (
    select
        root_session_id,
        session_id,
        subagent_id,
        stretch_idx,
        min(stretch_started_at) as started_at,
        max(stretch_turn_idx) as turn_idx,
        max(notified_task_id) filter (where opens_stretch) as notified_task_id
    from {{ ref('int_messages') }}
    where {{ in_changed_sessions() }}
    group by all
),

main_stretches as (
    select * from stretches
    where subagent_id is null
),

tasks as (
    select
        root_session_id,
        stretch_idx,
        unnest([tool_use_id, background_task_id, spawned_subagent_id]) as task_id
    from {{ ref('int_tool_calls') }}
    where session_id = root_session_id and {{ in_changed_sessions() }}
),

-- A notification goes on with the work of the stretch that started its task, which may itself follow one.
follow_ups as materialized (
    select
        main_stretches.root_session_id,
        main_stretches.stretch_idx,
        max(tasks.stretch_idx) as launch_stretch_idx
    from main_stretches
    inner join tasks
        on main_stretches.root_session_id = tasks.root_session_id
            and main_stretches.notified_task_id = tasks.task_id
            and main_stretches.stretch_idx > tasks.stretch_idx
    group by all
),

origins as (
    select
        follow_ups.root_session_id,
        follow_ups.stretch_idx,
        main_stretches.turn_idx
    from follow_ups
    inner join main_stretches
        on follow_ups.root_session_id = main_stretches.root_session_id
            and follow_ups.launch_stretch_idx = main_stretches.stretch_idx
    where main_stretches.turn_idx is not null
    union
    select
        follow_ups.root_session_id,
        follow_ups.stretch_idx,
        origins.turn_idx
    from origins
    inner join follow_ups
        on origins.root_session_id = follow_ups.root_session_id
            and origins.stretch_idx = follow_ups.launch_stretch_idx
),

prompt_times as (
    select
        root_session_id,
        started_at,
        max(stretch_idx) as stretch_idx
    from main_stretches
    where stretch_idx > 0
    group by all
),

served as (
    select
        stretches.root_session_id,
        stretches.session_id,
        stretches.stretch_idx,
        -- A resumed subagent, or one with no known launch, works for the stretch in which it was prompted.
        case
            when stretches.subagent_id is null then stretches.stretch_idx
            when stretches.stretch_idx <= 1 and subagents.launch_session_id = stretches.root_session_id
                then subagents.launch_stretch_idx
            else prompt_times.stretch_idx
        end as main_stretch_idx,
        subagents.stated_type,
        subagents.requested_type
    from stretches
    asof left join prompt_times
        on stretches.root_session_id = prompt_times.root_session_id
            and stretches.started_at >= prompt_times.started_at
    left join {{ ref('int_subagents') }} as subagents
        on stretches.root_session_id = subagents.root_session_id
            and stretches.subagent_id = subagents.subagent_id
)

select
    served.* exclude (served.main_stretch_idx),
    main_stretches.turn_idx,
    case when main_stretches.turn_idx is null then origins.turn_idx end as origin_turn_idx
from served
left join main_stretches
    on served.root_session_id = main_stretches.root_session_id
        and served.main_stretch_idx = main_stretches.stretch_idx
left join origins
    on served.root_session_id = origins.root_session_id and served.main_stretch_idx = origins.stretch_idx
