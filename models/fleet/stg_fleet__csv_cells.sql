-- Split in SQL, not by an engine's CSV reader, so that DuckDB and Spark read a file alike.
-- Patterns here avoid backslashes, which the two engines escape differently.
with files as (
    select
        regexp_extract(lower(path), '(teams|budgets)[.]csv$', 0) as file_name,
        replace(replace(content, chr(13) || chr(10), chr(10)), chr(13), chr(10)) as content
    from ({{ fleet_csv_files() }}) as csv_files
),

known_headings (file_name, column_name, is_required, pattern) as (
    values
    ('teams.csv', 'owner', true, '^owner$'),
    ('teams.csv', 'team', true, '^team$'),
    ('teams.csv', 'valid_from', false, '^(valid|effective)?(from|since|start|joined)(date)?$'),
    ('teams.csv', 'valid_to', false, '^(valid|effective)?(to|until|through|end|left)(date)?$'),
    ('budgets.csv', 'team', true, '^team$'),
    ('budgets.csv', 'month', true, '^month$'),
    ('budgets.csv', 'budget_usd', true, '^budget(usd)?$')
),

separators (separator) as (
    values (','), (';'), (chr(9))
),

-- Every separator is tried; the right one is the one that yields a header.
split_files as (
    select
        files.file_name,
        separators.separator,
        regexp_extract_all(
            replace(files.content, '{{ "\ufeff" }}', '') || chr(10),
            '( *("[^"]*")+ *|[^' || separators.separator || chr(10) || ']*)'
            || '[' || separators.separator || chr(10) || ']',
            0
        ) as terminated_cells
    from files
    cross join separators
),

raw_cells as (
    select
        split_files.file_name,
        split_files.separator,
        cells.item_no,
        trim(left(cells.item, length(cells.item) - 1)) as cell,
        case when right(cells.item, 1) = chr(10) then 1 else 0 end as ends_row
    from split_files
    cross join {{ fleet_items('split_files.terminated_cells', 'cells') }}
),

row_cells as (
    select
        file_name,
        separator,
        item_no,
        1 - ends_row + sum(ends_row) over (
            partition by file_name, separator order by item_no
        ) as row_no,
        case
            when cell like '"%"' then replace(substring(cell, 2, length(cell) - 2), '""', '"')
            else cell
        end as cell
    from raw_cells
),

cells as (
    select
        file_name,
        separator,
        row_no,
        row_number() over (partition by file_name, separator, row_no order by item_no) as column_no,
        nullif(trim(translate(cell, chr(160) || chr(9) || chr(10), '   ')), '') as cell
    from row_cells
),

headings as (
    select
        cells.file_name,
        cells.separator,
        cells.row_no,
        known_headings.column_name,
        known_headings.is_required,
        min(cells.column_no) as column_no
    from cells
    inner join known_headings
        on
            cells.file_name = known_headings.file_name
            and regexp_extract(
                translate(lower(cells.cell), ' _-()$', ''), known_headings.pattern, 0
            ) <> ''
    group by all
),

required_headings as (
    select
        file_name,
        count(*) as required_count
    from known_headings
    where is_required
    group by all
),

header_rows as (
    select
        headings.file_name,
        headings.separator,
        headings.row_no,
        row_number() over (
            partition by headings.file_name order by headings.row_no, headings.separator
        ) as header_no
    from headings
    inner join required_headings on headings.file_name = required_headings.file_name
    where headings.is_required
    group by headings.file_name, headings.separator, headings.row_no
    having count(*) = max(required_headings.required_count)
),

data_cells as (
    select
        cells.file_name,
        cast(cells.row_no as integer) as row_no,
        cells.cell,
        headings.column_name,
        header_cells.cell as heading,
        bool_or(headings.column_name = 'valid_from') over (partition by cells.file_name) as is_dated
    from header_rows
    inner join cells
        on
            header_rows.file_name = cells.file_name
            and header_rows.separator = cells.separator
            and header_rows.row_no < cells.row_no
    left join cells as header_cells
        on
            header_rows.file_name = header_cells.file_name
            and header_rows.separator = header_cells.separator
            and header_rows.row_no = header_cells.row_no
            and cells.column_no = header_cells.column_no
    left join headings
        on
            header_rows.file_name = headings.file_name
            and header_rows.separator = headings.separator
            and header_rows.row_no = headings.row_no
            and cells.column_no = headings.column_no
    where header_rows.header_no = 1
)

select
    file_name,
    row_no,
    column_name,
    cell
from data_cells
-- Other columns are ignored, unless that would lose the end of an amount or a start date.
where
    case
        when cell is null then false
        when column_name is not null then true
        when file_name = 'budgets.csv' and heading is null and regexp_extract(cell, '^[0-9.]+$', 0) <> ''
            then {{ fleet_refuse(
                "'budgets.csv row ' || row_no || ': ' || cell || ' is under no heading; '"
                " || 'put quotes around an amount that holds the separator'"
            ) }}
        when
            file_name = 'teams.csv' and is_dated is not true
            and regexp_extract(cell, '^[0-9]+[-/.][0-9]+[-/.][0-9]+$', 0) <> '' and heading is not null
            then {{ fleet_refuse(
                "'teams.csv has dates under \"' || heading || '\" but no column valid_from'"
            ) }}
        else false
    end

union all

select
    files.file_name,
    1 as row_no,
    'header' as column_name,
    {{ fleet_refuse(
        "files.file_name || ' has no header row naming ' || case files.file_name "
        "when 'teams.csv' then 'owner and team' else 'team, month and budget_usd' end"
    ) }} as cell
from files
left join header_rows on files.file_name = header_rows.file_name
where header_rows.file_name is null and regexp_extract(files.content, '[A-Za-z0-9]', 0) <> ''
