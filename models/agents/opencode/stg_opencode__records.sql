{{ config(materialized='tracked_view', meta={'refresh': 'new_lines'}) }}

-- A table's row keeps in `data` what was once a file, less the ids. Each record gets the shape of a row.
select
    entry_id,
    file_path,
    line_type as store,
    case when line_type = 'file' then '{"row":{"data":' || payload || '}}' else payload::varchar end
        as payload
from {{ ref('stg_archive__records') }}
where file_format in ('opencode', 'opencode_projects') and reject_reason is null
