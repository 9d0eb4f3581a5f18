{{ config(materialized='tracked_view', meta={'refresh': 'new_lines'}) }}

select
    entry_id,
    file_path,
    file_format,
    line_no,
    line_type,
    payload
from {{ ref('stg_archive__records') }}
where starts_with(file_format, 'openclaw') and reject_reason is null
