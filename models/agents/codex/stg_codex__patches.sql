{{ config(meta={'refresh': 'new_lines'}) }}

-- A call gives a patch as text. The event at its end gives each file's change, even a deletion.
with lines as (
    select
        entry_id,
        patch_input is not null as is_call,
        coalesce(to_json(patch_input), changes)::varchar as stored
    from {{ ref('stg_codex__lines') }}
    where (patch_input is not null or changes is not null) and {{ in_new_lines() }}
),

whole as (
    select * from lines
    where not contains(stored, {{ long_value_mark() }})
    union all
    select * replace (sessionmart_archive.whole(stored) as stored) from lines
    where contains(stored, {{ long_value_mark() }})
),

-- A patch is a tool's whole input, or stands among JSON arguments, perhaps inside a shell command.
patches as (
    select
        entry_id,
        stored ->> '$' as tool_input,
        try_cast(tool_input as json) as arguments,
        regexp_extract(
            coalesce(
                arguments ->> '$.input', arguments ->> '$.command[#-1]', arguments ->> '$.cmd',
                arguments ->> '$.command', tool_input
            ),
            '(?ms)^(?:[^\n]*apply_patch[^\n]*\s*)?\*\*\* Begin Patch\r?$.*'
        ) as patch
    from whole
    where is_call
),

files as (
    select
        entry_id,
        unnest(json_keys(stored)) as path,
        json_transform(
            unnest(json_extract(stored, '$.*')),
            '{"type": "varchar", "content": "varchar", "unified_diff": "varchar"}'
        ) as change
    from whole
    where not is_call
),

file_sizes as (
    select
        entry_id,
        path,
        change.type as change_type,
        len(regexp_extract_all(change.content, '[^\n]*\n|[^\n]+$')) as content_lines,
        regexp_extract(change.unified_diff, '(?ms)^@@.*') as hunks
    from files
)

select
    entry_id,
    nullif(regexp_extract(patch, '(?m)^\*\*\* (?:Add|Update|Delete) File: ([^\r\n]+)', 1), '') as path,
    len(regexp_extract_all(patch, '\n\+')) as lines_added,
    len(regexp_extract_all(patch, '\n-')) as lines_removed
from patches
where path is not null

union all

select
    entry_id,
    min(path) as path,
    coalesce(
        sum(case change_type when 'add' then content_lines else len(regexp_extract_all(hunks, '\n\+')) end), 0
    )
        as lines_added,
    coalesce(
        sum(case change_type when 'delete' then content_lines else len(regexp_extract_all(hunks, '\n-')) end),
        0
    )
        as lines_removed
from file_sizes
group by entry_id
