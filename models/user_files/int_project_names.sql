{{ config(meta={'refresh': 'lookup'}) }}

-- The bookkeeping of every tracked table needs the archive: {{ ref('landed_batches') }}
select
    pattern,
    project,
    row_no
from {{ ref('stg_user_files') }}
where file_name = 'projects.csv'
