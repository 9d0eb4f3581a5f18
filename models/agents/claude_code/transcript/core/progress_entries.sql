with parsed as (
    select
        entry_id,
        json_transform(payload, '{
            "parentToolUseID": "varchar",
            "toolUseID": "varchar",
            "data": {
                "type": "varchar",
                "hookEvent": "varchar",
                "hookName": "varchar",
                "command": "varchar",
                "agentId": "varchar",
                "prompt": "varchar",
                "message": "json",
                "query": "varchar",
                "resultCount": "integer",
                "elapsedTimeSeconds": "double",
                "fullOutput": "varchar",
                "output": "varchar",
                "timeoutMs": "bigint",
                "totalLines": "bigint",
                "totalBytes": "bigint",
                "taskId": "varchar",
                "serverName": "varchar",
                "status": "varchar",
                "toolName": "varchar",
                "elapsedTimeMs": "double",
                "taskDescription": "varchar",
                "taskType": "varchar"
            }
        }') as line
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'progress'
)

select
    entry_id,
    line.parentToolUseID as parent_tool_use_id,
    line.toolUseID as tool_use_id,
    line.data.type as data_type,
    line.data.hookEvent as hook_event,
    line.data.hookName as hook_name,
    line.data.command,
    line.data.agentId as agent_id,
    line.data.prompt,
    line.data.message,
    line.data.query,
    line.data.resultCount as result_count,
    line.data.elapsedTimeSeconds as elapsed_time_seconds,
    line.data.fullOutput as full_output,
    line.data.output,
    line.data.timeoutMs as timeout_ms,
    line.data.totalLines as total_lines,
    line.data.totalBytes as total_bytes,
    line.data.taskId as task_id,
    line.data.serverName as server_name,
    line.data.status,
    line.data.toolName as tool_name,
    line.data.elapsedTimeMs as elapsed_time_ms,
    line.data.taskDescription as task_description,
    line.data.taskType as task_type
from parsed
