with parsed as (
    select
        entry_id,
        json_transform(diagnostics_files, '[{"uri": "varchar", "diagnostics": "json"}]') as files
    from {{ ref('attachment_entries') }}
    where attachment_type = 'diagnostics'
),

numbered as (
    select
        entry_id,
        cast(generate_subscripts(files, 1) - 1 as integer) as "position",
        unnest(files) as checked_file
    from parsed
)

select
    entry_id,
    "position",
    checked_file.uri,
    checked_file.diagnostics
from numbered
