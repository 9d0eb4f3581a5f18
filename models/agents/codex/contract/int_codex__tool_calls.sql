{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    tool_use_id,
    tool_name,
    tool_kind,
    mcp_server,
    target_path,
    command,
    subagent_type,
    lines_added,
    lines_removed
from {{ ref('int_codex__tools') }}
where kind in ('tool_call', 'inner_call')
