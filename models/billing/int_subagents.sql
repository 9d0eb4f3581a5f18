{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'root_session_id'}) }}

with metadata as (
    select
        root_session_id,
        subagent_id,
        arg_max(subagent_type, (entry_id, subagent_type)) as subagent_type,
        arg_max(spawning_tool_use_id, (entry_id, spawning_tool_use_id)) as spawning_tool_use_id
    from {{ ref('int_agent_facts') }}
    where subagent_id is not null and {{ in_changed_sessions() }}
    group by all
),

-- The result of the call that started a subagent names it, or its metadata names the call.
launches as (
    select
        calls.root_session_id,
        coalesce(calls.spawned_subagent_id, metadata.subagent_id) as launched_id,
        calls.session_id as launch_session_id,
        calls.seq as launch_seq,
        calls.stretch_idx as launch_stretch_idx,
        calls.tool_use_id as launch_tool_use_id,
        calls.subagent_type,
        calls.called_at as launched_at,
        calls.project
    from {{ ref('int_tool_calls') }} as calls
    left join metadata
        on calls.root_session_id = metadata.root_session_id
            and calls.tool_use_id = metadata.spawning_tool_use_id
    where launched_id is not null and {{ in_changed_sessions('calls.root_session_id') }}
    qualify
        row_number() over (
            partition by calls.root_session_id, launched_id
            order by calls.session_id, calls.seq, calls.call_idx
        ) = 1
)

select
    coalesce(launches.root_session_id, metadata.root_session_id) as root_session_id,
    coalesce(launches.launched_id, metadata.subagent_id) as subagent_id,
    metadata.subagent_type as stated_type,
    launches.subagent_type as requested_type,
    launches.* exclude (launches.root_session_id, launches.launched_id, launches.subagent_type)
from launches
full join metadata
    on launches.root_session_id = metadata.root_session_id and launches.launched_id = metadata.subagent_id
