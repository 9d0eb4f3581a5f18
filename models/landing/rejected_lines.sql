select
    file_path,
    line_no,
    reject_reason as reason,
    original as raw_bytes,
    entry_id
from {{ ref('stg_archive__lines') }}
where reject_reason is not null
