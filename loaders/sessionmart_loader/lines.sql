-- A JSON text cut at its markers: the odd parts are text, and the even ones `<value_id>:<chars>:<newlines>`.
-- The marker of a run of elements or members loses the quotes that kept the JSON valid.
create macro sessionmart_archive.split_at_markers(json_text) as string_split(
    regexp_replace(
        json_text,
        '([\[{,])"(\x{FDD0})[\[{]([\w:]+)[\]}]\x{FDD0}"(?::null)?',
        '\1\2\3\2',
        'g'
    ),
    chr(64976)
);

-- Below, the join to one row removes nothing. It makes DuckDB expect few parts, and so look the pieces up
-- for them, where it would otherwise load every piece of the archive into a hash table.
create macro sessionmart_archive.whole(json_text) as (
    select
        string_agg(
            case
                when parts.part_no % 2 = 1 then parts.part
                else coalesce(pieces.piece, chr(64976) || parts.part || chr(64976))
            end,
            '' order by parts.part_no, pieces.piece_no
        )
    from ( -- noqa: ST05
        select
            unnest(split.texts) as part,
            generate_subscripts(split.texts, 1) as part_no
        from (select sessionmart_archive.split_at_markers(json_text) as texts) as split
    ) as parts
    inner join (select 1 as one) as one_row on sign(parts.part_no) = one_row.one -- noqa: ST05
    left join sessionmart_archive.long_values as pieces
        on pieces.value_id = case when parts.part_no % 2 = 0 then split_part(parts.part, ':', 1) end
);

-- This groups in place of calling `whole`, since DuckDB passes a filter through a grouping to the scan,
-- but not through a subquery. A wide row's `original` is one marker, and goes first.
create view sessionmart_archive.lines as
with wide as (
    select
        records.* exclude (records.payload, records.original),
        sessionmart_archive.split_at_markers(
            concat(coalesce(decode(records.original), repeat(chr(64976), 2)), records.payload)
        ) as texts
    from sessionmart_archive.records as records
    inner join (select 1 as one) as one_row on sign(records.entry_id) = one_row.one -- noqa: ST05
    where records.has_long_values
),

parts as (
    select
        *,
        unnest(texts) as part,
        generate_subscripts(texts, 1) as part_no
    from wide
),

pieces as (
    select
        parts.*,
        long_values.piece_no,
        long_values.piece
    from parts
    left join sessionmart_archive.long_values as long_values
        on long_values.value_id = case when parts.part_no % 2 = 0 then split_part(parts.part, ':', 1) end
)

select * exclude (has_long_values, digest) -- noqa: AM07
from sessionmart_archive.records
where not has_long_values
union all
select
    entry_id,
    batch_id,
    file_path,
    file_format,
    line_no,
    line_type,
    nullif(
        string_agg(coalesce(piece, part), '' order by part_no, piece_no) filter (part_no > 2), ''
    )::json as payload,
    from_base64(string_agg(piece, '' order by piece_no) filter (part_no = 2)) as original,
    reject_reason
from pieces
group by entry_id, batch_id, file_path, file_format, line_no, line_type, reject_reason;
