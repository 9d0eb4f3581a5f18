{{ config(meta={'refresh': 'new_lines'}) }}

with parsed as (
    select
        entry_id,
        file_path,
        json_transform(payload, '{
            "agentType": "varchar", "toolUseId": "varchar",
            "cliSessionId": "varchar", "title": "varchar", "userSelectedFolders": ["varchar"]
        }') as file
    from {{ ref('stg_claude_code__records') }}
    where file_format <> 'claude_code'
)

select
    entry_id,
    {{ subagent_id_of('file_path') }} as subagent_id,
    parse_dirpath(file_path) as folder,
    file.agentType as subagent_type,
    file.toolUseId as spawning_tool_use_id,
    -- Claude Desktop runs each Cowork session in a throwaway folder.
    {{ session_key('file.cliSessionId') }} as cowork_session_id,
    case when cowork_session_id is not null then file.title end as title,
    case when cowork_session_id is not null then coalesce(file.userSelectedFolders[1], 'Cowork') end
        as project_path
from parsed
