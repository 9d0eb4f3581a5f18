{{ config(meta={'refresh': 'new_lines', 'compress': ['text']}) }}

with parsed as (
    select
        entry_id,
        file_path,
        file_format,
        json_transform(
            payload,
            '{
                "uuid": "varchar", "sessionId": "varchar", "timestamp": "varchar", "type": "varchar",
                "subtype": "varchar", "provenance": "varchar", "cwd": "varchar", "gitBranch": "varchar",
                "agentId": "varchar", "agentName": "varchar", "isSidechain": "boolean",
                "forkedFrom": {"sessionId": "varchar"},
                "model": "varchar", "message": {"parts": {{ gemini_parts_structure() }}},
                "usageMetadata": {
                    "promptTokenCount": "bigint", "cachedContentTokenCount": "bigint", "totalTokenCount": "bigint",
                    "candidatesTokenCount": "bigint", "thoughtsTokenCount": "bigint"
                },
                "toolCallResult": {
                    "callId": "varchar", "status": "varchar", "errorType": "varchar", "durationMs": "bigint",
                    "resultDisplay": {"diffStat": {"model_added_lines": "bigint", "model_removed_lines": "bigint"}}
                },
                "systemPayload": {
                    "customTitle": "varchar", "titleSource": "varchar",
                    "uiEvent": {
                        "event.name": "varchar", "model": "varchar", "prompt_id": "varchar",
                        "subagent_id": "varchar", "subagent_name": "varchar",
                        "input_token_count": "bigint", "cached_content_token_count": "bigint",
                        "output_token_count": "bigint", "thoughts_token_count": "bigint", "total_token_count": "bigint",
                        "call_id": "varchar", "function_name": "varchar", "function_args": "json",
                        "duration_ms": "bigint", "status_code": "integer",
                        "error": "varchar", "error_message": "varchar", "error_type": "varchar"
                    }
                },

                "parentSessionId": "varchar", "agentType": "varchar", "toolUseId": "varchar",
                "persistedCliFlags": {"model": "varchar"}, "displayName": "varchar", "source": "varchar",
                "updatedAt": "varchar"
            }'
        ) as line,
        line['systemPayload']['uiEvent'] as event,
        line['usageMetadata'] as usage
    from {{ ref('stg_qwen__records') }}
    where {{ in_new_lines() }}
),

opened as (
    select
        *,
        line.toolCallResult as result,
        coalesce(line.message.parts, []) as parts,
        -- Before 0.35, a subagent shows only in its events, whose prompt id is <session>#<subagent>#<round>.
        coalesce(
            line.agentId,
            event.subagent_id,
            nullif(regexp_extract(event.prompt_id, '#([^#]+)#\d+$', 1), ''),
            event.subagent_name
        ) as subagent,
        [part.functionResponse for part in parts if part.functionResponse is not null][1] as response,
        [part.functionCall for part in parts if part.functionCall.name is not null] as written_calls,
        -- Some tools are called through `tool_call`, which takes the real name and arguments.
        [
            case
                when tool.name = 'tool_call' and (tool.args ->> '$.name') is not null
                    then { 'id': tool.id, 'name': tool.args ->> '$.name', 'args': tool.args -> '$.arguments' }
                else tool
            end
            for tool in written_calls
        ] as calls,
        {
            'input': {{ token_count('coalesce(event.input_token_count, usage.promptTokenCount)') }},
            'cached': {{ token_count(
                'coalesce(event.cached_content_token_count, usage.cachedContentTokenCount)'
            ) }},
            'output': {{ token_count('coalesce(event.output_token_count, usage.candidatesTokenCount)') }},
            'thoughts': {{ token_count('coalesce(event.thoughts_token_count, usage.thoughtsTokenCount)') }},
            'total': {{ token_count('coalesce(event.total_token_count, usage.totalTokenCount)') }}
        } as counts
    from parsed
)

select
    entry_id,
    file_path,
    case
        when file_format = 'qwen_agent_meta' then 'agent_meta'
        when file_format = 'qwen_title' or line.subtype = 'custom_title' then 'title'
        when line.type is null then '(no type)'
        when line.type <> 'system' then line.type
        when line.subtype = 'chat_compression' then 'compression'
        when event."event.name" = 'qwen-code.api_response' then 'api_response'
        when event."event.name" = 'qwen-code.api_error' then 'api_error'
        when event."event.name" = 'qwen-code.tool_call' then 'tool_event'
        else 'system'
    end as kind,
    coalesce(
        {{ session_key('coalesce(line.sessionId, line.parentSessionId)') }},
        {{ session_key(named_by_file("split_part(parse_filename(file_path), '.', 1)")) }}
    ) as root_session_id,
    {{ session_key('subagent') }} as subagent_id,
    coalesce(line.isSidechain, false) or subagent_id is not null as is_sidechain,
    coalesce(line.agentType, line.agentName, event.subagent_name) as subagent_type,
    line.forkedFrom is not null as is_fork_copy,
    coalesce(nullif(line.uuid, ''), md5(line::varchar)) as uuid,
    {{ to_utc('coalesce(line.timestamp, line.updatedAt)') }} as written_at,
    line.cwd,
    line.gitBranch as git_branch,
    line.subtype,
    line.provenance,
    case
        when line.type = 'user' then {{ gemini_text('parts') }}
        when kind = 'api_error' then coalesce(event.error_message, event.error)
        when kind = 'title' then coalesce(line.systemPayload.customTitle, line.displayName)
    end as text,
    coalesce(line.systemPayload.titleSource, line.source) as title_source,

    nullif(coalesce(event.model, line.model, line.persistedCliFlags.model), '') as model,
    case when counts.input + counts.cached + counts.output + counts.thoughts > 0 then counts end as tokens,
    starts_with(event.prompt_id, 'compress-') as is_compression_call,
    event.status_code,
    event.error_type,

    [
        {
            'tool_no': tool.place,
            'id': coalesce(tool.id, ''),
            'name': tool.name,
            'digest': md5(tool.name || tool.args),
            'arguments': {{ gemini_tool_arguments('tool.args') }}
        }
        for tool in {{ numbered('calls') }}
    ] as tools,
    coalesce(result.callId, response.id, event.call_id, line.toolUseId) as tool_use_id,
    md5(event.function_name || event.function_args) as tool_digest,
    coalesce(result.durationMs, event.duration_ms) as duration_ms,
    case
        when kind <> 'tool_result' then null
        when result.errorType = 'execution_denied' then 'declined'
        else {{ gemini_outcome('result.status', 'response.response') }}
    end as outcome,
    result.resultDisplay.diffStat.model_added_lines as lines_added,
    result.resultDisplay.diffStat.model_removed_lines as lines_removed
from opened
