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
    from lines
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
    from lines
    where not is_call
),

changes as (
    select
        entry_id,
        nullif(regexp_extract(patch, '(?m)^\*\*\* (?:Add|Update|Delete) File: ([^\r\n]+)', 1), '') as path,
        patch as diff
    from patches
    where path is not null

    union all by name

    select
        entry_id,
        path,
        regexp_extract(change.unified_diff, '(?ms)^@@.*') as diff,
        change.type as change_type,
        len(regexp_extract_all(change.content, '[^\n]*\n|[^\n]+$'))
        + {{ newlines_left_out('change.content') }} as content_lines
    from files
    where change is not null
),

-- The middle of a long diff is counted piece by piece. Pieces are still escaped, and begin where a line does.
markers as (
    select
        entry_id,
        split_part(unnest({{ markers_of('diff') }}), ':', 1) as value_id
    from changes
),

counts as (
    select
        entry_id,
        path,
        case
            when change_type = 'add' then content_lines
            else len(regexp_extract_all(diff, '[\n\x{FDD0}]\+'))
        end as lines_added,
        case
            when change_type = 'delete' then content_lines
            else len(regexp_extract_all(diff, '[\n\x{FDD0}]-'))
        end as lines_removed
    from changes

    union all by name

    select
        markers.entry_id,
        len(regexp_extract_all(pieces.piece, '(^|\\n)\+')) as lines_added,
        len(regexp_extract_all(pieces.piece, '(^|\\n)-')) as lines_removed
    from {{ source('archive', 'long_values') }} as pieces
    inner join markers on pieces.value_id = markers.value_id
)

select
    entry_id,
    min(path) as path,
    coalesce(sum(lines_added), 0) as lines_added,
    coalesce(sum(lines_removed), 0) as lines_removed
from counts
group by entry_id
