{{ config(meta={'refresh': 'new_lines', 'compress': ['prompt']}) }}

{%- set usage = '{
    "model": "varchar", "apiCallId": "varchar", "accounting": {"sourceSessionId": "varchar"},
    "inputTokens": "bigint", "cacheReadTokens": "bigint",
    "cacheWriteTokens": "bigint", "outputTokens": "bigint"
}' %}

with parsed as (
    select
        * exclude (payload),
        json_transform(
            payload,
            '{
                "id": "varchar", "timestamp": "varchar", "agentId": "varchar",
                "data": {
                    "sessionId": "varchar", "startTime": "varchar", "cwd": "varchar", "branch": "varchar",
                    "context": {"cwd": "varchar", "branch": "varchar"}, "infoType": "varchar",
                    "title": "varchar", "model": "varchar", "selectedModel": "varchar",
                    "newModel": "varchar", "chosenModel": "varchar",

                    "content": "varchar", "reasoningText": "varchar", "source": "varchar",
                    "isAutopilotContinuation": "boolean",
                    "outputTokens": "bigint", "apiCallId": "varchar", "parentToolCallId": "varchar",
                    "usage": {{ usage }}, "compactionTokensUsed": {{ usage }}, "modelMetrics": "json",

                    "toolRequests": [{
                        "toolCallId": "varchar", "name": "varchar", "mcpServerName": "varchar",
                        "arguments": "json"
                    }],
                    "toolCallId": "varchar", "mcpServerName": "varchar", "agentName": "varchar",
                    "isUserRequested": "boolean", "success": "boolean", "error": {"code": "varchar"},
                    "result": {"content": "varchar"}, "shellExecution": {"exitCode": "bigint"},
                    "toolTelemetry": {"metrics": {"linesAdded": "bigint", "linesRemoved": "bigint"}},
                    "errorType": "varchar", "statusCode": "integer", "message": "varchar"
                },
                "row": {
                    "id": "varchar", "session_id": "varchar", "agent_id": "varchar", "model": "varchar",
                    "initiator": "varchar", "created_at": "varchar", "input_tokens": "bigint",
                    "cache_read_tokens": "bigint", "cache_write_tokens": "bigint", "output_tokens": "bigint",
                    "cwd": "varchar", "branch": "varchar", "summary": "varchar", "name": "varchar",
                    "user_named": "boolean"
                }
            }'
        ) as line
    from {{ ref('stg_copilot__records') }}
),

classified as (
    select
        * exclude (line),
        line.id,
        line.data,
        line.row as stored,
        coalesce(line.data.usage, line.data.compactiontokensused) as usage,
        coalesce(
            line.data.usage.model, line.data.compactiontokensused.model, line.row.model,
            line.data.chosenmodel, line.data.newmodel, line.data.selectedmodel, line.data.model
        ) as named_model,
        coalesce(line.timestamp, line.row.created_at) as time_text,
        nullif(coalesce(line.agentid, line.data.parenttoolcallid, line.row.agent_id), '') as agent_id,
        case
            when file_format <> 'copilot'
                then case line_type when 'assistant_usage_events' then 'stored_call' else 'stored_session' end
            when line_type = 'session.start' then 'start'
            when line_type = 'session.resume' or line.data.infotype = 'rewind' then 'restart'
            when line_type = 'session.shutdown' then 'shutdown'
            when line_type = 'session.usage_record' then 'record'
            when line_type = 'session.compaction_complete' then 'compaction'
            when line_type = 'session.error' then 'error'
            when line_type in (
                    'session.model_change', 'session.auto_mode_resolved', 'session.context_changed',
                    'session.title_changed'
                ) then 'setting'
            when line_type = 'subagent.started' then 'subagent'
            when line_type = 'assistant.message' then 'reply'
            when line_type = 'tool.execution_start' then 'tool_start'
            when line_type = 'tool.user_requested' then 'shell'
            when line_type = 'tool.execution_complete'
                then case when line.data.isuserrequested then 'command_output' else 'tool_result' end
            when line_type = 'system.notification' then 'notification'
            when line_type = 'user.message' then case
                    when line.data.source like 'skill%' then 'meta'
                    when agent_id is not null then 'prompt'
                    when line.data.isautopilotcontinuation then 'automatic'
                    when line.data.source not in ('', 'user') then 'automatic'
                    else 'prompt'
                end
        end as kind
    from parsed
)

select
    entry_id,
    file_path,
    line_no,
    kind,
    {{ to_utc('time_text') }} as written_at,
    case
        when kind is null and not regexp_matches(
                line_type, '^(abort$|(session|assistant|tool|subagent|system|model|hook|permission|skill)\.)'
            ) then line_type
    end as unknown_type,
    nullif(id, '') as event_id,
    agent_id,

    -- Sessions
    {{ session_key("case kind
        when 'start' then data.sessionid
        when 'stored_call' then stored.session_id
        when 'stored_session' then stored.id
    end") }} as named_session_id,
    -- A fork's first line keeps the id of its source's, which makes that the id of the whole family.
    case when kind = 'start' then 'copilot family ' || md5(nullif(id, '')) end as family_id,
    case when kind = 'start' then {{ to_utc('coalesce(data.starttime, time_text)') }} end as started_at,
    {{ session_key('usage.accounting.sourcesessionid') }} as source_session_id,
    coalesce(data.context.cwd, data.cwd, stored.cwd) as cwd,
    coalesce(data.context.branch, data.branch, stored.branch) as git_branch,
    nullif(coalesce(stored.name, stored.summary, case when kind = 'setting' then data.title end), '')
        as title,
    stored.user_named as is_user_named,

    -- Usage
    case when named_model not in ('', 'auto') then named_model end as model,
    nullif(coalesce(usage.apicallid, data.apicallid), '') as api_call_id,
    case
        when kind = 'stored_call' then {{ copilot_counts(
            'stored.input_tokens', 'stored.cache_read_tokens',
            'stored.cache_write_tokens', 'stored.output_tokens'
        ) }}
        when kind in ('record', 'compaction') and coalesce(usage.inputtokens, usage.outputtokens) is not null
            then {{ copilot_counts(
                'usage.inputtokens', 'usage.cachereadtokens', 'usage.cachewritetokens', 'usage.outputtokens'
            ) }}
    end as counts,
    case when kind = 'reply' and data.outputtokens >= 0 then {{ token_count('data.outputtokens') }} end
        as output_tokens,
    stored.id as row_id,
    kind = 'compaction' or coalesce(stored.initiator = 'compaction', false) as is_compaction,
    json_keys(data.modelmetrics) as total_models,
    json_transform(
        to_json(json_extract(data.modelmetrics, '$.*')),
        '[{"requests": {"count": "bigint"}, "usage": {{ usage }} }]'
    ) as totals,

    -- Messages and tools
    case when kind = 'prompt' then data.content end as prompt,
    list_transform(data.toolrequests, lambda request: {
        'tool_use_id': request.toolcallid,
        'tool_name': request.name,
        'mcp_server': request.mcpservername,
        'command': request.arguments ->> '$.command',
        'subagent_type': request.arguments ->> '$.agent_type',
        'path': coalesce(
            request.arguments ->> '$.path',
            case
                when request.name = 'apply_patch' then nullif(regexp_extract(
                        coalesce(request.arguments ->> '$.input', request.arguments ->> '$'),
                        '(?m)^\*\*\* (?:Add|Update|Delete) File: ([^\r\n]+)', 1
                    ), '')
            end
        )
    }) as tool_requests,
    -- The calls follow the reply's thinking and its text.
    len(list_filter([data.reasoningtext, data.content], lambda text: text <> '')) as blocks_before_calls,
    data.toolcallid as tool_use_id,
    data.mcpservername as mcp_server,
    data.agentname as subagent_type,
    data.success as is_success,
    coalesce(data.error.code, data.errortype) as error_code,
    -- A command that fails is still a success of the tool. Older releases give its code only in the text.
    coalesce(
        data.shellexecution.exitcode,
        try_cast(
            regexp_extract(
                right(data.result.content, 100), '<[^<>]* with exit code (-?\d+)>\s*$', 1
            ) as bigint
        )
    ) as exit_code,
    data.tooltelemetry.metrics.linesadded as lines_added,
    data.tooltelemetry.metrics.linesremoved as lines_removed,
    data.statuscode as http_status,
    case when kind = 'error' then data.message end as error_message
from classified
