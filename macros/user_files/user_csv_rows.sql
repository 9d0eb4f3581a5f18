{#
    The steps of read_user_csv() that find the table in a file, ending in `data_rows`.
    The header is the first row that names the required columns. Title rows above it are passed over,
    and the separator is the one with which such a row appears.
#}
{% macro user_csv_rows(path, known, required) -%}
    {%- set file = sessionmart.quoted(path) -%}
    {%- set max_columns = 64 -%}

    -- read_csv() does not count empty lines, but the user's editor does.
    line_numbers as (
        select list_filter(range(1, len(lines) + 1), lambda n: lines[n] <> '') as of_row
        from (select regexp_split_to_array(content, '\r\n|\r|\n') as lines from read_text({{ file }}))
    ),

    split_rows as (
        {%- for separator in [',', ';', '\t'] %}
        select
            '{{ separator }}' as separator,
            (select of_row from line_numbers)[row_number() over ()] as row_no,
            list_transform(
                list_value(*columns(*)),
                lambda cell: nullif(nfc_normalize(trim(cell, e' \t\r\n' || chr(160))), '')
            ) as cells
        from read_csv(
            {{ file }},
            delim = '{{ separator }}', quote = '"', escape = '"', header = false, auto_detect = false,
            null_padding = true, strict_mode = false, parallel = false,
            columns = {
                {% for n in range(max_columns) %}'c{{ n }}': 'varchar'{{ ', ' if not loop.last }}{% endfor %}
            }
        )
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    header as (
        select
            separator,
            row_no,
            list_transform(cells, lambda cell: trim(regexp_replace(lower(cell), '[^\pL\pN]+', '_', 'g'), '_')) as names
        from split_rows
        where list_has_all(names, {{ required }})
        order by row_no, separator
        limit 1
    ),

    -- A misspelt optional column would be dropped without a word, and with it, say, a start date.
    header_faults as (
        select
            header.*,
            list_filter({{ known }}, lambda name: len(list_filter(names, lambda other: other = name)) > 1)[1]
                as repeated,
            flatten(list_transform(
                list_filter(names, lambda name: not list_contains({{ known }}, name)),
                lambda stray: list_transform(
                    list_filter(
                        {{ known }},
                        lambda name: not list_contains(names, name) and (
                            jaro_winkler_similarity(name, stray) > 0.88
                            or name like '%date' and regexp_matches(stray, '(^|_)(date|from|since|start)(_|$)')
                        )
                    ),
                    lambda name: 'the column "' || stray || '" is not known; did you mean ' || name || '?'
                )
            ))[1] as misspelt
        from header
    ),

    filled_rows as (
        select
            split_rows.row_no,
            split_rows.cells,
            split_rows.separator,
            header_faults.* exclude (separator, row_no),
            {{ file }} || ', row ' || split_rows.row_no || ': ' as place
        from split_rows
        left join header_faults on true
        where
            list_count(split_rows.cells) > 0
            and (
                names is null
                or split_rows.separator = header_faults.separator and split_rows.row_no > header_faults.row_no
            )
    ),

    -- Whether 1,250 is a fraction depends on how the file writes the numbers that leave no doubt.
    number_style as (
        select
            bool_or(regexp_matches(cell, '^\$? ?(0,\d+|[\d.]+,(\d\d?|\d{4,})) ?[$%]?$')) as has_comma,
            bool_or(regexp_matches(cell, '^\$? ?(0\.\d+|[\d,]+\.(\d\d?|\d{4,})) ?[$%]?$')) as has_point
        from (
            select unnest(list_filter(cells, lambda cell, n: list_contains({{ known }}, names[n]))) as cell
            from filled_rows
        )
    ),

    data_rows as materialized (
        select
            place,
            row_no,
            names,
            cells,
            case
                when has_comma and not has_point then ','
                when has_point and not has_comma then '.'
                when separator = ',' and not has_comma then 'likely .'
            end as decimal_mark
        from filled_rows
        cross join number_style
        where case
            when names is null then error({{ file }} || ': no row names the columns {{ required | join(", ") }}')
            when repeated is not null then error({{ file }} || ': the column ' || repeated || ' appears twice')
            when misspelt is not null then error({{ file }} || ': ' || misspelt)
            when len(list_filter(cells, lambda cell, n: cell is not null and names[n] is null)) > 0 then error(
                place || to_json(list_filter(cells, lambda cell, n: cell is not null and names[n] is null)[1])
                || ' is under no column name; put quotes around a value that holds the separator'
            )
            else true
        end
    )
{%- endmacro %}
