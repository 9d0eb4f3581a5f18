{{ config(meta={'refresh': 'new_lines', 'compress': ['prompt', 'patch_input', 'changes']}) }}

{%- set usage = '{
    "input_tokens": "bigint", "cached_input_tokens": "bigint", "cache_write_input_tokens": "bigint",
    "output_tokens": "bigint", "reasoning_output_tokens": "bigint"
}' %}
{%- set limit = '{
    "used_percent": "double", "window_minutes": "bigint", "resets_at": "bigint", "resets_in_seconds": "bigint"
}' %}
{#- What an event says about a tool that has ended. Paginated files say the same in an `item`. #}
{%- set tool_end = '
    "status": "varchar", "exit_code": "bigint", "duration": {"secs": "double", "nanos": "double"},
    "command": ["varchar"], "changes": "json", "agent_thread_id": "varchar", "kind": "varchar"
' %}

with parsed as (
    select
        * exclude (payload),
        json_transform(
            payload,
            '{"timestamp": "varchar", "payload": {
                "type": "varchar", "id": "varchar", "timestamp": "varchar", "cwd": "varchar",
                "session_id": "varchar", "forked_from_id": "varchar", "parent_thread_id": "varchar",
                "history_base": {"thread_id": "varchar"}, "source": {"subagent": "json"},
                "model_provider": "varchar", "git": {"branch": "varchar"}, "thread_name": "varchar",

                "turn_id": "varchar", "started_at": "bigint", "model": "varchar",
                "thread_settings": {"service_tier": "varchar"},
                "thread_id": "varchar", "response_id": "varchar", "usage": {{ usage }},
                "info": {
                    "total_token_usage": {{ usage }}, "last_token_usage": {{ usage }},
                    "model_context_window": "bigint"
                },
                "rate_limits": {
                    "limit_id": "varchar", "plan_type": "varchar",
                    "primary": {{ limit }}, "secondary": {{ limit }}
                },
                "error": {"message": "varchar", "codex_error_info": "json"}, "codex_error_info": "json",

                "role": "varchar", "message": "varchar",
                "content": [{"text": "varchar"}], "summary": [{"text": "varchar"}],

                "call_id": "varchar", "event_id": "varchar", "name": "varchar", "namespace": "varchar",
                "arguments": "varchar", "input": "varchar", "action": "varchar", "output": "varchar",
                "success": "boolean", "invocation": {"server": "varchar", "tool": "varchar"},
                "result": {"Ok": {"isError": "boolean"}, "Err": "varchar"}, {{ tool_end }},
                "item": {
                    "type": "varchar", "id": "varchar", "content": [{"text": "varchar"}],
                    "server": "varchar", "tool": "varchar", {{ tool_end }}
                }
            }}'
        ) as line
    from {{ ref('stg_codex__records') }}
),

typed as (
    select
        * exclude (line),
        line.payload as body,
        line.payload.source.subagent,
        coalesce(line.timestamp, line.payload.timestamp) as time_text,
        coalesce(line.payload.item.type, line.payload.type) as body_type,
        coalesce(
            line.payload.message,
            array_to_string(
                list_transform(
                    coalesce(line.payload.item.content, line.payload.summary, line.payload.content),
                    lambda block: block.text
                ),
                chr(10)
            ),
            ''
        ) as text,
        coalesce(line.payload.arguments, line.payload.input, line.payload.action) as arguments,
        -- A web search may have no id.
        coalesce(
            line.payload.call_id, line.payload.event_id, line.payload.item.id, line.payload.id,
            md5(coalesce(line.payload.action, ''))
        ) as call_id,
        -- An output is a string or a list of blocks, of which the first says how the tool ended.
        case
            when starts_with(line.payload.output, '[{')
                then coalesce(try(line.payload.output ->> '$[0].text'), '')
            else line.payload.output
        end as output
    from parsed
),

classified as (
    select
        *,
        case
            when line_type = 'session_meta' or (line_type is null and body.id is not null) then 'header'
            when line_type = 'turn_context' then 'context'
            when line_type = 'token_usage_record' then 'record'
            when line_type = 'compacted' then 'compaction'
            when line_type = 'response_item'
                then case
                        when body_type = 'agent_message' then 'mail'
                        when ends_with(body_type, '_call') then 'tool_call'
                        when ends_with(body_type, '_output') then 'tool_output'
                        -- Most reasoning is encrypted, and has no summary.
                        when body.role = 'assistant' or (body_type = 'reasoning' and text <> '') then 'reply'
                        when coalesce(body.role, '') <> 'user' then null
                        when starts_with(text, '<turn_aborted>') then 'interrupt'
                        when starts_with(text, '<subagent_notification>') then 'notification'
                        when starts_with(text, '<user_shell_command>') then 'shell'
                        when regexp_matches(text, '^<(goal_context>|codex_internal_context)') then 'automatic'
                        when starts_with(text, '# AGENTS.md instructions') then 'meta'
                        when regexp_extract(text, '^<(\w+)>', 1) in (
                                'environment_context', 'user_instructions', 'recommended_plugins', 'skill',
                                'user_action'
                            ) then 'meta'
                        -- In an envelope, only the event that follows marks a prompt.
                        when is_bare then 'prompt'
                    end
            when line_type = 'event_msg' then case
                    when body_type = 'token_count' then 'count'
                    when body.kind in ('environment_context', 'user_instructions') then null
                    when body_type in ('user_message', 'UserMessage') then 'prompt'
                    when body_type = 'task_started' then 'turn_start'
                    when body_type = 'turn_aborted' then 'abort'
                    when body_type = 'thread_settings_applied' then 'settings'
                    when body_type in ('entered_review_mode', 'EnteredReviewMode') then 'review_start'
                    when body_type in ('exited_review_mode', 'ExitedReviewMode') then 'review_end'
                    when body_type in (
                            'exec_command_end', 'CommandExecution', 'patch_apply_end', 'FileChange',
                            'mcp_tool_call_end', 'McpToolCall', 'sub_agent_activity', 'SubAgentActivity'
                        )
                        -- A tool that a script calls shows only as this event.
                        then case when starts_with(call_id, 'exec-') then 'inner_call' else 'tool_end' end
                    when body_type in ('error', 'stream_error') then 'error'
                    when body_type = 'task_complete' and body.error.message is not null then 'error'
                    when body.thread_name is not null then 'title'
                end
        end as kind,
        -- Where a long text was cut depends on the rest of its line, so only its ends tell it from others.
        case when kind is not null then md5(left(text, 200) || right(text, 100)) end as text_digest,
        case
            when kind = 'tool_call' then json_transform(
                    try_cast(regexp_replace(arguments, '\x{FDD0}.*?\x{FDD0}', ' ... ', 'g') as json),
                    '{"cmd": "varchar", "command": "varchar", "path": "varchar", "workdir": "varchar",
                    "agent_type": "varchar"}'
                )
        end as tool_input
    from typed
)

select
    entry_id,
    file_path,
    line_no,
    is_bare,
    kind,
    body_type,
    {{ to_utc('time_text') }} as written_at,
    case
        when line_type not in (
                'session_meta',
                'turn_context',
                'response_item',
                'event_msg',
                'token_usage_record',
                'compacted',
                'world_state', 'inter_agent_communication_metadata'
            ) then line_type
        when line_type = 'response_item' and kind is null and body_type not in (
                'message',
                'reasoning',
                'ghost_snapshot',
                'additional_tools',
                'configuration_update',
                'compaction'
            ) then 'response_item/' || body_type
    end as unknown_type,

    -- Threads
    {{ session_key("case kind when 'header' then body.id when 'record' then body.thread_id end") }}
        as named_thread_id,
    case
        when kind = 'header' then {
                'started_at': {{ to_utc('coalesce(body.timestamp, time_text)') }},
                'forked_from_id': {{ session_key('body.forked_from_id') }},
                'history_base_id': {{ session_key('body.history_base.thread_id') }},
                'parent_id': {{ session_key(
                    "coalesce(body.parent_thread_id, subagent ->> '$.thread_spawn.parent_thread_id')"
                ) }},
                'top_id': {{ session_key('nullif(body.session_id, body.id)') }},
                'is_subagent': coalesce(subagent::varchar, body.parent_thread_id) is not null,
                'subagent_type': case json_type(subagent)
                    when 'VARCHAR' then subagent ->> '$'
                    else coalesce(subagent ->> '$.thread_spawn.agent_role', subagent ->> '$.other')
                end
            }
    end as header,
    nullif(case
        when kind in ('header', 'context') then body.cwd
        when kind = 'meta' and is_bare then regexp_extract(text, '<cwd>(.*?)</cwd>', 1)
    end, '') as cwd,
    body.git.branch as git_branch,
    body.model_provider as provider,
    body.thread_name as title,

    -- Turns and usage
    case when kind in ('turn_start', 'review_start', 'context', 'record') then body.turn_id end as turn_id,
    case when kind = 'turn_start' then try(make_timestamp_ms(body.started_at * 1000)) end as turn_started_at,
    case when kind in ('context', 'record') then nullif(body.model, '') end as model,
    case when kind = 'settings' then coalesce(body.thread_settings.service_tier, 'default') end
        as service_tier,
    body.response_id,
    case kind when 'record' then body.usage when 'count' then body.info.last_token_usage end as usage,
    body.info.total_token_usage as total_usage,
    body.info.model_context_window as context_window,
    body.rate_limits,
    case when kind = 'error' then coalesce(body.error.message, body.message) end as error_message,
    case when kind = 'error' then coalesce(body.error.codex_error_info, body.codex_error_info) end
        as error_info,

    -- Messages
    text <> '' as has_text,
    text_digest,
    -- An app puts attachments in front of what was typed.
    case
        when kind = 'prompt' then regexp_replace(text, '(?s)^(.*?\n)?## My request for Codex:\s*', '')
    end as prompt,
    case
        when kind = 'notification'
            then nullif(regexp_extract(text, '"agent_(?:id|path)": ?"([^"]+)"', 1), '')
    end as notifier_id,

    -- Tools
    case when kind in ('tool_call', 'tool_output', 'tool_end', 'inner_call') then call_id end as call_id,
    coalesce(body.name, body.invocation.tool, body.item.tool) as tool_name,
    coalesce(
        nullif(regexp_extract(body.namespace, '^mcp__(.+?)(__|$)', 1), ''),
        body.invocation.server,
        body.item.server
    ) as mcp_server,
    coalesce(tool_input.cmd, tool_input.command, to_json(coalesce(body.command, body.item.command))::varchar)
        as command,
    tool_input.path,
    tool_input.workdir,
    tool_input.agent_type,
    case
        when kind = 'tool_call' and body.name <> 'exec' and contains(arguments, '*** Begin Patch')
            then arguments
    end as patch_input,
    coalesce(body.changes, body.item.changes) as changes,
    -- The client's own words about the run stand before the program's output, or in old files after it.
    case
        when starts_with(output, '{"output":') then regexp_extract(right(output, 200), '"metadata":.*$')
        when contains(output, chr(10) || 'Output:')
            then right(split_part(output, chr(10) || 'Output:', 1), 200)
        else left(output, 200)
    end as output_status,
    case
        when coalesce(body.item.status, body.status) = 'declined' then 'declined'
        when coalesce(body.item.status, body.status) = 'failed' or not body.success then 'error'
        when coalesce(body.item.exit_code, body.exit_code) <> 0 then 'error'
        when body.result.ok.iserror or body.result.err is not null then 'error'
    end as failure,
    try_cast(coalesce(
        body.duration.secs * 1e3 + body.duration.nanos / 1e6,
        body.item.duration.secs * 1e3 + body.item.duration.nanos / 1e6
    ) as bigint) as duration_ms,
    case
        when coalesce(body.kind, body.item.kind) = 'started'
            then {{ session_key('coalesce(body.agent_thread_id, body.item.agent_thread_id)') }}
    end as spawned_thread_id
from classified
