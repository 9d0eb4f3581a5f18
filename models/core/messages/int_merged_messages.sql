{{ config(materialized='ephemeral') }}

with near_lines as (
    select * from {{ ref('int_agent_messages') }}
    where {{ near_changed_lines() }}
),

lines as (
    select
        lines.* exclude (lines.message_key, lines.alias_key, lines.variant, lines.line_key),
        credited.message_key,
        credited.session_id,
        credited.line_order,
        credited.is_counted,
        credited.file_started_at,
        credited.is_in_credited_session
    from {{ ref('int_credited_lines') }} as credited
    inner join near_lines as lines
        on credited.entry_id = lines.entry_id and credited.part_idx = lines.part_idx
    where {{ in_changed_sessions('credited.root_session_id') }}
),

spans as (
    select
        message_key,
        count(*) filter (where is_partial and not is_nested) as part_count,
        min(created_at) as created_at,
        -- A fork may give its last copied line a new time.
        max(ended_at) filter (where is_in_credited_session and not is_nested) as ended_at
    from lines
    group by message_key
)

select
    originals.message_key,
    originals.agent,
    originals.root_session_id,
    originals.session_id,
    originals.subagent_id,
    row_number() over (
        partition by originals.session_id
        order by
            originals.is_nested, originals.file_started_at, originals.file_path, originals.position,
            originals.entry_id, originals.part_idx
    )::integer as seq,
    originals.role,
    originals.entry_type,
    spans.created_at,
    spans.ended_at,
    originals.opens_stretch,
    originals.line_trigger,
    originals.notified_task_id,
    originals.is_sidechain,
    originals.is_nested as is_progress_only,
    originals.is_reply,
    originals.file_path,
    originals.cwd,
    originals.git_branch,
    originals.clean_text,
    originals.sender_display,
    originals.sender_id_raw,
    spans.part_count > 1 as is_split,
    counted.entry_id,
    counted.part_idx,
    counted.model as stated_model,
    counted.provider as stated_provider,
    counted.lacks_usage,
    counted.is_reply and (counted.is_aborted or not counted.is_final) as is_unfinished,
    coalesce(counted.subagent_type, originals.subagent_type) as subagent_type,
    coalesce(counted.skill, originals.skill) as skill,
    coalesce(counted.mcp_server, originals.mcp_server) as mcp_server,
    coalesce(counted.cache_miss_reason, originals.cache_miss_reason) as cache_miss_reason
from lines as originals
inner join lines as counted on originals.message_key = counted.message_key and counted.is_counted
inner join spans on originals.message_key = spans.message_key
where originals.line_order = 1
