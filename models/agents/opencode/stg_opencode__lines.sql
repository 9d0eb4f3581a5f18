{{ config(meta={'refresh': 'new_lines', 'compress': ['text']}) }}

with parsed as (
    select
        entry_id,
        file_path,
        store,
        payload,
        json_transform(
            payload,
            '{"row": {
                "id": "varchar", "session_id": "varchar", "message_id": "varchar", "type": "varchar", "seq": "bigint",
                "time_created": "bigint", "time_updated": "bigint", "parent_id": "varchar", "project_id": "varchar",
                "directory": "varchar", "title": "varchar", "version": "varchar", "worktree": "varchar",
                "data": {
                    "sessionID": "varchar", "messageID": "varchar", "parentID": "varchar", "projectID": "varchar",
                    "directory": "varchar", "title": "varchar", "version": "varchar", "worktree": "varchar",

                    "role": "varchar", "agent": "varchar", "mode": "varchar", "summary": "json", "error": "json",
                    "path": {"cwd": "varchar"}, "modelID": "varchar", "providerID": "varchar",
                    "model": {"id": "varchar", "providerID": "varchar"}, "cost": "double",
                    "tokens": {
                        "input": "bigint", "output": "bigint", "reasoning": "bigint", "total": "bigint",
                        "cache": {"read": "bigint", "write": "bigint"}
                    },
                    "content": [{ {{ opencode_part_fields() }} }],

                    "synthetic": "boolean", "ignored": "boolean", {{ opencode_part_fields() }}
                }
            }}'
        ).row as line,
        line['data'] as body
    from {{ ref('stg_opencode__records') }}
    where {{ in_new_lines() }}
),

opened as (
    select
        *,
        case
            when store in ('session', 'session_v2') then 'session'
            when store = 'session_message' then 'message'
            when store <> 'file' then store
            when body.messageID is not null then 'part'
            when body.sessionID is not null then 'message'
            when body.worktree is not null then 'project'
            else 'session'
        end as kind,
        coalesce(line.id, body.id) as object_id,
        case when kind = 'part' then [body] else coalesce(body.content, []) end as parts,
        {
            'input': {{ token_count('body.tokens.input') }},
            'output': {{ token_count('body.tokens.output') }},
            'reasoning': {{ token_count('body.tokens.reasoning') }},
            'cache_read': {{ token_count('body.tokens.cache.read') }},
            'cache_write': {{ token_count('body.tokens.cache.write') }}
        } as counts
    from parsed
)

select
    entry_id,
    file_path,
    store,
    kind,
    object_id,
    case
        when kind = 'session' then {{ session_key('object_id') }}
        else {{ session_key('coalesce(line.session_id, body.sessionID)') }}
    end as session_id,
    coalesce(line.message_id, body.messageID) as message_id,
    coalesce(body.role, line.type, body.type) as type,
    line.seq,
    {{ opencode_time('coalesce(body.time.created, line.time_created)') }} as created_at,
    {{ opencode_time('coalesce(line.time_updated, body.time.updated)') }} as updated_at,

    case
        when kind = 'session' then {{ session_key('coalesce(line.parent_id, body.parentID)') }}
    end as parent_session_id,
    case
        when kind = 'project' then object_id
        else coalesce(line.project_id, body.projectID)
    end as project_id,
    coalesce(line.directory, body.directory, body.path.cwd, line.worktree, body.worktree) as directory,
    coalesce(line.title, body.title) as title,
    coalesce(line.version, body.version) as client_version,

    coalesce(body.agent, body.mode) as agent_name,
    nullif(coalesce(body.modelID, body.model.id), '') as model,
    coalesce(body.providerID, body.model.providerID) as provider,
    case
        when counts.input + counts.output + counts.reasoning + counts.cache_read + counts.cache_write > 0
            then counts
    end as tokens,
    case when body.tokens.total > 0 then body.tokens.total end as total_tokens,
    body.cost,
    {{ opencode_time('body.time.completed') }} as completed_at,
    coalesce(body.summary = 'true', false) as is_summary,
    coalesce(body.error ->> '$.name', body.error ->> '$.type') as error_code,
    {{ opencode_error_text('body.error') }} as error_text,
    coalesce(body.error ->> '$.data.statusCode', body.error ->> '$.status') as http_status,

    -- Synthetic parts are attached files and reminders.
    case
        when
            type in ('text', 'user') and body.synthetic is not true and body.ignored is not true
            then body.text
    end as text,
    [
        {
            'part_no': part.place,
            'id': coalesce(part.callID, part.id, object_id),
            'name': coalesce(part.tool, part.name),
            'arguments': {{ opencode_tool_arguments('part.state.input') }},
            'diff': part.state.metadata.filediff,
            'outcome': {{ opencode_outcome('part.state') }},
            'started_at': {{ opencode_time('coalesce(part.state.time.start, part.time.created)') }},
            'ended_at': {{ opencode_time('coalesce(part.state.time."end", part.time.completed)') }},
            -- 2.x spells this key with `ID`, and a structure cannot hold two that differ only in case.
            'subagent_id': case
                when part.name = 'subagent'
                    then payload ->> format('$.row.data.content[{}].state.metadata.sessionID', part.place - 1)
                else part.state.metadata.sessionId
            end
        }
        for part in {{ numbered('parts') }}
        if part.type = 'tool' and coalesce(part.tool, part.name) is not null
    ] as tools
from opened
