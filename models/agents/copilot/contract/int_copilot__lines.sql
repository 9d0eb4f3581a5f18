{{ config(meta={'refresh': 'new_lines'}) }}

with starts as (
    select
        entry_id,
        file_path,
        named_session_id
    from {{ ref('stg_copilot__lines') }}
    where kind = 'start' and named_session_id is not null
),

lines as (
    select * from {{ ref('stg_copilot__lines') }}
    where {{ in_new_lines() }}
)

select
    lines.entry_id,
    coalesce(
        lines.named_session_id,
        starts.named_session_id,
        -- Only a file whose first line is damaged has none.
        nullif(regexp_extract(lines.file_path, '([0-9a-f-]{36})([/\\]events)?\.jsonl[^/\\]*$', 1), ''),
        md5(lines.file_path)
    ) as session_id,
    -- A fork does not name its source, so both are linked to their family.
    coalesce(lines.family_id, nullif(lines.source_session_id, starts.named_session_id)) as linked_session_id,
    lines.written_at,
    lines.unknown_type
from lines
asof left join starts on lines.file_path = starts.file_path and lines.entry_id >= starts.entry_id
