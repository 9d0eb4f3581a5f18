{{ config(meta={'refresh': 'new_lines', 'compress': ['text']}) }}

with parsed as (
    select
        entry_id,
        file_path,
        is_checkpoint,
        json_transform(
            payload,
            '{
                "sessionId": "varchar", "projectHash": "varchar", "startTime": "varchar", "kind": "varchar",
                "summary": "varchar", "directories": ["varchar"], "projectRoot": "varchar", "folder": "varchar",
                "$set": {"summary": "varchar"}, "$patch": {"removeIds": ["varchar"]}, "$rewindTo": "varchar",

                "id": "varchar", "timestamp": "varchar", "type": "varchar", "model": "varchar",
                "content": "json", "displayContent": "json",
                "tokens": {
                    "input": "bigint", "output": "bigint", "cached": "bigint", "thoughts": "bigint", "tool": "bigint"
                },
                "toolCalls": [{
                    "id": "varchar", "name": "varchar", "displayName": "varchar", "args": "json",
                    "status": "varchar", "timestamp": "varchar", "agentId": "varchar",
                    "result": {{ gemini_parts_structure() }},
                    "resultDisplay": {"diffStat": {"model_added_lines": "bigint", "model_removed_lines": "bigint"}}
                }]
            }'
        ) as line
    from {{ ref('stg_gemini__records') }}
    where {{ in_new_lines() }}
),

opened as (
    select
        *,
        {{ gemini_parts('line.content') }} as parts,
        {{ gemini_parts('line.displayContent') }} as displayed_parts,
        {{ numbered('line.toolCalls') }} as calls,
        [{{ gemini_response('tool') }} for tool in calls] as responses,
        {
            'input': {{ token_count('line.tokens.input') }},
            'cached': {{ token_count('line.tokens.cached') }},
            'tool': {{ token_count('line.tokens.tool') }},
            'output': {{ token_count('line.tokens.output') }},
            'thoughts': {{ token_count('line.tokens.thoughts') }}
        } as tokens,
        string_split(replace(file_path, '\', '/'), '/') as folders,
        {{ named_by_file("regexp_replace(folders[-1], '\\.json.*', '')") }} as file_stem
    from parsed
)

select
    entry_id,
    file_path,
    file_stem,
    is_checkpoint,
    case
        when line.type is not null then line.type
        when line.sessionId <> '' then 'header'
        when line.projectRoot <> '' then 'project'
        when line."$set" is not null or line."$patch" is not null or line."$rewindTo" <> '' then 'change'
        else '(no type)'
    end as kind,
    {{ to_utc('coalesce(line.timestamp, line.startTime)') }} as written_at,

    -- A subagent's file lies in a folder named after its parent. Before 0.37 it had the parent's id.
    case when line.kind = 'subagent' then {{ session_key('file_stem') }} end as subagent_id,
    case
        when line.kind = 'subagent' and file_stem = line.sessionId then {{ session_key('folders[-2]') }}
        else {{ session_key('line.sessionId') }}
    end as root_session_id,
    coalesce(line.summary, line."$set".summary) as title,

    line.projectRoot as project_root,
    coalesce(line.projectHash, sha256(line.projectRoot)) as project_hash,
    case
        when line.folder is not null then array_to_string(folders[:-2] || ['tmp', line.folder], '/')
        else regexp_extract(array_to_string(folders, '/'), '^(.*)/(chats/.*|\.project_root)$', 1)
    end as project_folder,
    coalesce(
        line.directories[1],
        nullif(regexp_extract(
            case when starts_with(parts[1].text, '<session_context>') then parts[1].text end,
            'Workspace Directories:\*\*\s+- ([^\r\n]+)', 1
        ), '')
    ) as workspace,

    nullif(line.id, '') as message_id,
    nullif(line.model, '') as model,
    -- `content` has @file references and commands expanded.
    case
        when line.type = 'gemini' then null
        when len(displayed_parts) > 0 then {{ gemini_text('displayed_parts') }}
        else regexp_replace({{ gemini_text('parts') }}, '(?s)\s*--- Content from referenced files ---.*', '')
    end as text,
    len([part for part in parts if part.functionResponse is not null]) > 0 as is_tool_response,
    tokens,
    tokens.input + tokens.cached + tokens.tool + tokens.output + tokens.thoughts > 0 as has_tokens,
    [
        {
            'tool_no': tool.place,
            'id': coalesce(nullif(tool.id, ''), concat(line.id, ':', tool.place)),
            'name': tool.name,
            'mcp_server': nullif(regexp_extract(tool.displayName, ' \((.+) MCP Server\)$', 1), ''),
            'arguments': {{ gemini_tool_arguments('tool.args') }},
            'outcome': case
                when tool.status in ('success', 'error', 'cancelled')
                    then {{ gemini_outcome('tool.status', 'responses[tool.place]') }}
            end,
            'reported_path': regexp_extract(responses[tool.place] ->> '$.output', '^[^/\n]{0,80}(/\S+)', 1),
            'ended_at': {{ to_utc('tool.timestamp') }},
            'subagent_id': {{ session_key('tool.agentId') }},
            'lines_added': tool.resultDisplay.diffStat.model_added_lines,
            'lines_removed': tool.resultDisplay.diffStat.model_removed_lines
        }
        for tool in calls
    ] as tools
from opened
