{{ config(meta={'refresh': 'new_lines', 'compress': ['uuid', 'parent_uuid', 'text']}) }}

with parsed as (
    select
        entry_id,
        file_path,
        line_no,
        entry_type,
        entry_type in ('user', 'assistant', 'system', 'attachment', 'progress') as has_envelope,
        json_transform(payload, '{
            "sessionId": "varchar", "session_id": "varchar", "sessionKind": "varchar",
            "uuid": "varchar", "parentUuid": "varchar", "logicalParentUuid": "varchar", "promptId": "varchar",
            "forkedFrom": {"messageUuid": "varchar", "sessionId": "varchar"},
            "timestamp": "varchar", "subtype": "varchar", "isSidechain": "boolean", "isMeta": "boolean",
            "userType": "varchar", "entrypoint": "varchar", "version": "varchar",
            "cwd": "varchar", "gitBranch": "varchar", "slug": "varchar",
            "agentId": "varchar", "teamName": "varchar", "agentName": "varchar", "agentColor": "varchar",

            "message": {"content": [
                {"type": "varchar", "text": "varchar", "tool_use_id": "varchar", "is_error": "boolean"}
            ]},
            "toolUseResult": {
                "type": "varchar", "agentId": "varchar", "backgroundTaskId": "varchar", "taskId": "varchar",
                "searchCount": "bigint", "interrupted": "boolean", "structuredPatch": [{"lines": ["varchar"]}]
            },
            "toolDenialKind": "varchar", "isCompactSummary": "boolean", "planContent": "varchar",
            "promptSource": "varchar", "turnOrigin": "varchar", "origin": {"kind": "varchar"},
            "attachment": {
                "type": "varchar", "prompt": "json", "commandMode": "varchar", "isMeta": "boolean",
                "origin": {"kind": "varchar"}
            },

            "aiTitle": "varchar", "customTitle": "varchar", "prNumber": "integer", "totalCostUSD": "double",
            "worktreeSession": {"worktreePath": "varchar", "originalCwd": "varchar"},
            "continuedInSessionId": "varchar", "leafUuid": "varchar", "prRepository": "varchar"
        }') as line,
        payload
    from {{ ref('stg_claude_code__records') }}
    where file_format = 'claude_code'
),

lines as (
    select
        * exclude (line),
        unnest(line), -- noqa: AL03
        case when entry_type = 'user' then line.message.content end as user_blocks,
        list_filter(user_blocks, lambda block: block.type = 'tool_result') as result_blocks,
        case
            when line.attachment.type = 'queued_command' then [{{ queued_prompt('line.attachment.prompt') }}]
            when entry_type <> 'user' or len(result_blocks) > 0 then null
            when user_blocks is null then [json_value(payload, '$.message.content') ->> '$']
            else [block.text for block in user_blocks if block.type = 'text']
        end as texts,
        trim(
            array_to_string([nullif({{ without_client_text('text') }}, '') for text in texts], chr(10)),
            e' \t\r\n'
        ) as typed_text,
        flatten([hunk.lines for hunk in line.toolUseResult.structuredPatch]) as patch_lines
    from parsed
)

select
    entry_id,
    file_path,
    line_no,
    entry_type,
    -- The output of `claude -p` has only the second spelling.
    {{ session_key("coalesce(nullif(sessionId, ''), nullif(session_id, ''), "
        ~ "case when has_envelope then " ~ named_by_file("parse_filename(file_path, true)") ~ " end)") }}
        as root_session_id,
    sessionId as session_id,
    {{ subagent_id_of('file_path') }} as subagent_id,
    has_envelope,
    {{ to_utc('timestamp') }} as written_at,

    -- Metadata lines reuse keys such as timestamp and agentName, which go to their own tables.
    case when entry_type = 'system' then subtype end as subtype,
    case when has_envelope then uuid end as uuid,
    case when has_envelope then parentUuid end as parent_uuid,
    case when has_envelope then logicalParentUuid end as logical_parent_uuid,
    case when has_envelope then isSidechain end as is_sidechain,
    case when has_envelope then userType end as user_type,
    case when has_envelope then entrypoint end as entrypoint,
    case when has_envelope then cwd end as cwd,
    case when has_envelope then version end as version,
    case when has_envelope then gitBranch end as git_branch,
    case when has_envelope then slug end as slug,
    case when has_envelope then agentId end as agent_id,
    case when has_envelope then teamName end as team_name,
    case when has_envelope then agentName end as agent_name,
    case when has_envelope then agentColor end as agent_color,
    case when has_envelope then promptId end as prompt_id,
    case when has_envelope then isMeta end as is_meta,
    case when has_envelope then forkedFrom.messageUuid end as forked_from_uuid,
    case when has_envelope then forkedFrom.sessionId end as forked_from_session_id,
    case when has_envelope then sessionKind end as session_kind,
    case when has_envelope then session_id end as session_id_snake,

    case when isMeta then left(typed_text, 200) else typed_text end as text,
    regexp_matches(texts[1], '^\s*(<system-reminder>|Stop hook feedback:)') as opens_with_reminder,
    nullif(coalesce(
        nullif(regexp_extract(texts[1], '<tool-use-id>([^<]+)<', 1), ''),
        regexp_extract(texts[1], '<task-id>([^<]+)<', 1)
    ), '') as notified_task_id,
    [
        {
            'type': block.type, 'tool_use_id': block.tool_use_id, 'is_error': block.is_error
        } for block in user_blocks
    ]
        as blocks,
    case
        when list_bool_or([block.is_error for block in result_blocks])
            then [
                    case when block.is_error then left({{ text_of('block.content') }}, 120) end
                    for block in json_transform(
                        payload, '{"message": {"content": [{"content": "json", "is_error": "boolean"}]}}'
                    ).message.content
                ]
    end as failure_texts,
    list_filter(
        [coalesce(block.type, '(none)') for block in message.content],
        lambda name: not list_contains(case entry_type
            when 'user' then ['text', 'tool_result', 'image', 'document']
            when 'assistant' then ['text', 'thinking', 'redacted_thinking', 'tool_use']
        end, name)
    )[1] as unknown_block_type,
    isCompactSummary as is_compact_summary,
    planContent is not null as is_approved_plan,
    promptSource as prompt_source,
    turnOrigin as turn_origin,
    coalesce(origin.kind, attachment.origin.kind) as origin_kind,
    case when entry_type = 'attachment' then coalesce(attachment.type, '(none)') end as attachment_type,
    attachment.commandMode as queued_mode,
    attachment.isMeta as is_queued_meta,
    -- The attachments that are both sent to the model and long.
    case
        when attachment.type in (
                'skill_listing', 'invoked_skills', 'agent_listing_delta', 'deferred_tools_delta',
                'mcp_instructions_delta',
                'nested_memory',
                'file',
                'directory',
                'edited_text_file',
                'diagnostics',
                'hook_additional_context'
            )
            then {{ text_length("json_extract(payload, '$.attachment')") }}
    end as added_chars,

    toolDenialKind as tool_denial_kind,
    toolUseResult.interrupted as is_tool_interrupted,
    toolUseResult.agentId as spawned_subagent_id,
    coalesce(toolUseResult.backgroundTaskId, toolUseResult.taskId) as background_task_id,
    toolUseResult.searchCount as search_count,
    -- A long patch is shortened here, so the call's own arguments are the better count.
    case
        when
            len(patch_lines) > 0
            and len(toolUseResult.structuredPatch) = list_count(toolUseResult.structuredPatch)
            and not contains(patch_lines::varchar, {{ long_value_mark() }})
            then {
                    'added': len(list_filter(patch_lines, lambda text: starts_with(text, '+'))),
                    'removed': len(list_filter(patch_lines, lambda text: starts_with(text, '-')))
                }
    end as changed_lines,

    case when entry_type = 'ai-title' then nullif(aiTitle, '') end as title,
    case when entry_type = 'custom-title' then nullif(customTitle, '') end as custom_title,
    case when entry_type = 'pr-link' then prNumber end as pr_number,
    case when entry_type = 'pr-link' then nullif(prRepository, '') end as pr_repository,
    case when entry_type = 'cost-state' and isfinite(totalCostUSD) then totalCostUSD end as client_cost_usd,
    worktreeSession.worktreePath as worktree_path,
    worktreeSession.originalCwd as repository_path,
    {{ session_key('continuedInSessionId') }} as continued_in_session_id,
    case when entry_type = 'summary' then leafUuid end as titled_uuid
from lines
