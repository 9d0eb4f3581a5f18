{{ config(meta={'refresh': 'lookup'}) }}

-- The bookkeeping of every tracked table needs the archive: {{ ref('landed_batches') }}
select
    pattern,
    project,
    row_no,
    regexp_replace(
        regexp_replace(lower(rtrim(replace(pattern, '\', '/'), '/')), '[%_]', '\\\0', 'g'), '^~|\*', '%', 'g'
    ) || '/%' as like_pattern
from {{ ref('stg_user_files') }}
where file_name = 'projects.csv'
