{{ config(materialized='tracked_view', meta={'refresh': 'new_lines'}) }}

-- A checkpoint repeats the history. The loader lands it as one record per message, unwrapped here.
select
    entry_id,
    file_path,
    starts_with(payload, '{"$set":{"messages":[{') as is_checkpoint,
    case when is_checkpoint then payload -> '$."$set".messages[0]' else payload end as payload
from {{ ref('stg_archive__records') }}
where file_format in ('gemini', 'gemini_projects') and reject_reason is null
