{{ config(materialized='tracked_view', meta={'refresh': 'new_lines'}) }}

select
    entry_id,
    file_path,
    file_format,
    payload
from {{ ref('stg_archive__records') }}
where file_format in ('qwen', 'qwen_agent_meta', 'qwen_title') and reject_reason is null
