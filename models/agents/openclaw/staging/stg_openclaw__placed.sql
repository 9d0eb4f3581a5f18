{{ config(meta={'refresh': 'new_lines', 'compress': ['clean_text']}) }}

-- Each line with what the lines above it in its file say: the session and the model in use.
with lines as not materialized (
    select * from {{ ref('stg_openclaw__lines') }}
),

headers as (
    select * from lines
    where kind = 'session'
),

model_choices as (
    select * from lines
    where model is not null and provider is distinct from 'openclaw' and kind <> 'usage'
),

placed as (
    select
        lines.entry_id,
        lines.line_type,
        lines.created_at as written_at,
        lines.custom_title,
        headers.cwd,
        parse_filename(lines.file_path) as file_name,
        -- Trimming a file drops its header. The file name holds the id too, among other things.
        coalesce(
            nullif(headers.line_id, ''),
            nullif(regexp_extract(lines.file_path, '\.(?:sqlite3?|db)#(.+)$', 1), ''),
            nullif(regexp_extract(file_name, '[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}'), ''),
            nullif(regexp_replace(file_name, '^\d{4}-[\dT-]+Z_|(-topic-.*)?\.jsonl.*$', '', 'g'), ''),
            file_name
        ) as session_name,
        coalesce(
            lines.created_at < headers.created_at
            or (headers.has_parent and lines.started_at < headers.created_at),
            false
        ) as is_fork_copy,
        model_choices.model as model_in_use,
        model_choices.provider as provider_in_use
    from lines
    asof left join headers on lines.file_path = headers.file_path and lines.entry_id >= headers.entry_id
    asof left join model_choices
        on lines.file_path = model_choices.file_path and lines.entry_id > model_choices.entry_id
)

select
    placed.* exclude (placed.file_name, placed.session_name),
    coalesce({{ session_key('placed.session_name') }}, 'unnamed') as root_session_id,
    prompts.* exclude (prompts.entry_id)
from placed
left join {{ ref('stg_openclaw__prompts') }} as prompts on placed.entry_id = prompts.entry_id
