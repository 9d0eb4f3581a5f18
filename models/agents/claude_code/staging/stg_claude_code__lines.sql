{{ config(materialized='tracked_view') }}

select
    entry_id,
    file_path,
    line_no,
    line_type as entry_type,
    payload
from {{ ref('stg_archive__lines') }}
where file_format = 'claude_code' and reject_reason is null
