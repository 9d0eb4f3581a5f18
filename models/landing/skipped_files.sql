select
    file_path,
    skip_reason as reason,
    mtime
from {{ ref('stg_archive__files') }}
where skip_reason is not null
