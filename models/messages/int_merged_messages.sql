with lines as (
    select
        lines.*,
        credited.line_order,
        credited.is_counted,
        credited.file_started_at,
        lines.session_id = credited.session_id as is_in_credited_session
    from {{ ref('int_credited_lines') }} as credited
    inner join {{ ref('int_message_lines') }} as lines on credited.entry_id = lines.entry_id
    where {{ in_changed_sessions('credited.root_session_id') }}
),

spans as (
    select
        message_key,
        count(*) filter (where not is_nested) as line_count,
        min(created_at) as created_at,
        -- A fork may give its last copied line a new time.
        max(created_at) filter (where is_in_credited_session and not is_nested) as ended_at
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
        order by originals.is_nested, originals.file_started_at, originals.file_path, originals.entry_id
    )::integer as seq,
    originals.role,
    originals.entry_type,
    spans.created_at,
    spans.ended_at,
    originals.opens_stretch,
    originals.line_trigger,
    originals.is_sidechain,
    originals.is_nested as is_progress_only,
    originals.is_reply,
    originals.cwd,
    originals.git_branch,
    originals.clean_text,
    originals.sender_display,
    originals.sender_id_raw,
    -- Each line of a response holds a part of it. Any other message is whole on one line.
    originals.role = 'assistant' and spans.line_count > 1 as is_split,
    counted.content_path,
    counted.entry_id,
    counted.model,
    counted.provider,
    counted.input_tokens,
    counted.output_tokens,
    counted.cache_read_tokens,
    counted.cache_write_tokens,
    counted.is_reply and (counted.is_aborted or not counted.is_final) as is_unfinished,
    coalesce(counted.subagent_type, originals.subagent_type) as subagent_type,
    coalesce(counted.skill, originals.skill) as skill,
    coalesce(counted.mcp_server, originals.mcp_server) as mcp_server,
    coalesce(counted.cache_miss_reason, originals.cache_miss_reason) as cache_miss_reason,
    case when originals.role = 'toolResult' then originals.tool_use_ids end as answered_tool_use_ids,
    originals.failed_tool_use_ids,
    originals.spawned_subagent_id
from lines as originals
inner join lines as counted on originals.message_key = counted.message_key and counted.is_counted
inner join spans on originals.message_key = spans.message_key
where originals.line_order = 1
