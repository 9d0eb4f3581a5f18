{{ config(materialized='tracked_view', meta={'refresh': 'new_lines'}) }}

select
    entry_id,
    file_path,
    file_format,
    line_no,
    line_type,
    payload
from {{ ref('stg_archive__records') }}
where file_format in ('copilot', 'copilot_store', 'copilot_workspace') and reject_reason is null
