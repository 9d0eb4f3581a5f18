{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'root_session_id'}) }}

with events as (
    select * from {{ ref('int_copilot__events') }}
    where kind in ('reply', 'tool_start') and {{ in_linked_sessions('session_id') }}
),

requests as (
    select
        entry_id,
        session_id,
        cwd,
        blocks_before_calls + generate_subscripts(tool_requests, 1) - 1 as block_idx,
        unnest(tool_requests, recursive := true) -- noqa: AL03
    from events
    where kind = 'reply'
),

servers as (
    select
        session_id,
        tool_use_id,
        min(mcp_server) as mcp_server
    from events
    where kind = 'tool_start'
    group by all
)

select
    requests.entry_id,
    requests.session_id as root_session_id,
    requests.block_idx,
    requests.tool_use_id,
    requests.tool_name,
    case
        when coalesce(requests.mcp_server, servers.mcp_server) is not null then 'mcp'
        when requests.tool_name in ('bash', 'powershell', 'local_shell') then 'shell'
        when requests.tool_name = 'view' then 'read'
        when requests.tool_name = 'create' then 'write'
        when requests.tool_name in ('edit', 'apply_patch') then 'edit'
        when requests.tool_name = 'str_replace_editor'
            then case requests.command when 'view' then 'read' when 'create' then 'write' else 'edit' end
        when requests.tool_name in ('grep', 'rg', 'glob') then 'search'
        when requests.tool_name in ('web_fetch', 'web_search') then 'web'
        when requests.tool_name = 'task' then 'subagent'
        else 'other'
    end as tool_kind,
    coalesce(requests.mcp_server, servers.mcp_server) as mcp_server,
    case
        when tool_kind = 'mcp' then requests.path else {{ absolute_path('requests.path', 'requests.cwd') }}
    end
        as target_path,
    case when tool_kind = 'shell' then requests.command end as command,
    requests.subagent_type
from requests
left join servers on requests.session_id = servers.session_id and requests.tool_use_id = servers.tool_use_id
where requests.tool_use_id is not null and requests.tool_name is not null
