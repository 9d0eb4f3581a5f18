with parsed as (
    select
        entry_id,
        file_path,
        line_no,
        entry_type,
        json_transform(payload, '{
            "subtype": "varchar",
            "uuid": "varchar",
            "parentUuid": "varchar",
            "logicalParentUuid": "varchar",
            "isSidechain": "boolean",
            "sessionId": "varchar",
            "timestamp": "varchar",
            "userType": "varchar",
            "entrypoint": "varchar",
            "cwd": "varchar",
            "version": "varchar",
            "gitBranch": "varchar",
            "slug": "varchar",
            "agentId": "varchar",
            "teamName": "varchar",
            "agentName": "varchar",
            "agentColor": "varchar",
            "promptId": "varchar",
            "isMeta": "boolean",
            "forkedFrom": {"messageUuid": "varchar", "sessionId": "varchar"},
            "sessionKind": "varchar",
            "session_id": "varchar"
        }') as line
    from {{ ref('stg_claude_code__lines') }}
),

enveloped as (
    select
        entry_id,
        file_path,
        line_no,
        entry_type,
        line.sessionId as session_id,
        -- Metadata lines reuse keys such as timestamp and agentName, which go to their own tables.
        case
            when entry_type in ('user', 'assistant', 'system', 'attachment', 'progress') then line
        end as envelope
    from parsed
)

select
    entry_id,
    file_path,
    line_no,
    entry_type as type,
    case when entry_type = 'system' then envelope.subtype end as subtype,
    envelope.uuid,
    envelope.parentUuid as parent_uuid,
    envelope.logicalParentUuid as logical_parent_uuid,
    envelope.isSidechain as is_sidechain,
    session_id,
    {{ to_utc('envelope.timestamp') }} as "timestamp",
    envelope.userType as user_type,
    envelope.entrypoint,
    envelope.cwd,
    envelope.version,
    envelope.gitBranch as git_branch,
    envelope.slug,
    envelope.agentId as agent_id,
    envelope.teamName as team_name,
    envelope.agentName as agent_name,
    envelope.agentColor as agent_color,
    envelope.promptId as prompt_id,
    envelope.isMeta as is_meta,
    envelope.forkedFrom.messageUuid as forked_from_uuid,
    envelope.forkedFrom.sessionId as forked_from_session_id,
    envelope.sessionKind as session_kind,
    envelope.session_id as session_id_snake
from enveloped
