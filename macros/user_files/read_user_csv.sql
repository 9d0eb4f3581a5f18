{#
    A select over one of the user's CSV files, as a spreadsheet saves it. No file gives no rows.
    It returns `place` (the file and row, to begin a message with), `row_no` and the typed columns.
    Use it in a `lookup` model, so that an edit of the file rebuilds what depends on it.

    columns   {name: kind}; the kinds are those of user_cell()
    required  columns that the header must name and every row must fill
#}
{% macro read_user_csv(file_name, columns, required) -%}
    {%- set path = sessionmart.user_file(file_name) -%}
    {%- if not path -%}
        select
            ''::varchar as place,
            0::bigint as row_no
            {%- for name, kind in columns.items() %},
            null::{{ sessionmart.user_cell_kind(kind).type }} as "{{ name }}"
            {%- endfor %}
        where false
    {%- else -%}
        with {{ sessionmart.user_csv_rows(path, columns | list, required) }},

        texts as (
            select
                place,
                row_no,
                decimal_mark
                {%- for name in columns %},
                cells[list_position(names, '{{ name }}')] as "{{ name }}"
                {%- endfor %}
            from data_rows
        ),

        typed as (
            select
                *
                {%- for name, kind in columns.items() %},
                {{ sessionmart.user_cell('"' ~ name ~ '"', kind) }} as "typed_{{ name }}"
                {%- endfor %}
            from texts
        )

        select
            place,
            row_no
            {%- for name in columns %},
            "typed_{{ name }}" as "{{ name }}"
            {%- endfor %}
        from typed
        where case
            {%- for name, kind in columns.items() %}
            {%- if name in required %}
            when "{{ name }}" is null then error(place || '{{ name }} is empty')
            {%- endif %}
            when "{{ name }}" is not null and "typed_{{ name }}" is null then error(
                place || '{{ name }} is ' || to_json("{{ name }}") || '; {{ sessionmart.user_cell_kind(kind).advice }}'
            )
            {%- endfor %}
            else true
        end
    {%- endif -%}
{%- endmacro %}


{# The path of a file in the user's folder, or none if it is not there. read_csv() fails on a missing file. #}
{% macro user_file(file_name) %}
    {% set folder = sessionmart.config_dir() %}
    {% if not (execute and folder) %}
        {{ return(none) }}
    {% endif %}
    {% set pattern = modules.re.sub('([\\[*?])', '[\\1]', folder) ~ '/*' %}
    {% set found = run_query(
        "select file from glob(" ~ sessionmart.quoted(pattern) ~ ")"
        ~ " where lower(parse_filename(file)) = '" ~ file_name ~ "' order by file desc"
    ) %}
    {{ return(found[0][0] if found | length else none) }}
{% endmacro %}
