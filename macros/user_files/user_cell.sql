{# The SQL type of each kind of cell, and what to tell a user whose cell is not of that kind. #}
{% macro user_cell_kind(kind) %}
    {{ return({
        'text': {'type': 'varchar', 'advice': 'write it on one line, without control characters'},
        'id': {'type': 'varchar', 'advice': 'write the id as the transcripts have it, without spaces'},
        'number': {
            'type': 'decimal(18, 9)',
            'advice': 'write a number from 0 to 999999999 that can be read only one way, such as 1250 or 1.25'
        },
        'integer': {'type': 'bigint', 'advice': 'write a whole number, such as 200000'},
        'percent': {'type': 'decimal(18, 9)', 'advice': 'write a percentage up to 100 with its sign, such as 15%'},
        'date': {'type': 'date', 'advice': 'write the date as year-month-day, such as 2026-03-01'},
    }[kind]) }}
{% endmacro %}


{# The value of a cell's text, or null if it is invalid or can be read in two ways. #}
{% macro user_cell(cell, kind) -%}
    {%- if kind == 'text' -%}
        if(regexp_matches({{ cell }}, '\p{Cc}'), null, {{ cell }})
    {%- elif kind == 'id' -%}
        if(regexp_matches({{ cell }}, '[\pC\pZ<>]'), null, lower({{ cell }}))
    {%- elif kind == 'number' -%}
        {{ sessionmart.user_number("trim(" ~ cell ~ ", '$ ')") }}
    {%- elif kind == 'integer' -%}
        case
            when regexp_full_match({{ cell }}, '[1-9]\d{0,2}([., ]\d{3})+|\d+')
                then try_cast(regexp_replace({{ cell }}, '\D', '', 'g') as bigint)
            when regexp_full_match({{ cell }}, '\d+\.0+|\d(\.\d+)?[eE]\+?\d+') then try_cast({{ cell }} as bigint)
        end
    {%- elif kind == 'percent' -%}
        {#- A bare 0.15 may be how a spreadsheet saved 15%. -#}
        list_filter(
            [{{ sessionmart.user_number("rtrim(" ~ cell ~ ", '% ')") }}],
            lambda share: share <= 100 and (share = 0 or share >= 1 or ends_with({{ cell }}, '%'))
        )[1]
    {%- elif kind == 'date' -%}
        {{ sessionmart.user_date(cell) }}
    {%- endif -%}
{%- endmacro %}


{% macro user_number(text) -%}
    try_cast(
        case
            when regexp_full_match({{ text }}, '[1-9]\d{0,2}[.,]\d{3}') then case
                when contains({{ text }}, right(decimal_mark, 1)) then replace({{ text }}, ',', '.')
                when decimal_mark in ('.', ',') then translate({{ text }}, '.,', '')
            end
            when regexp_full_match({{ text }}, '[1-9]\d{0,2}(,\d{3})+(\.\d+)?') then replace({{ text }}, ',', '')
            when regexp_full_match({{ text }}, '[1-9]\d{0,2}(\.\d{3})+(,\d+)?') then translate({{ text }}, ',.', '.')
            when regexp_full_match({{ text }}, '\d*[.,]?\d+([eE][+-]?\d+)?') then replace({{ text }}, ',', '.')
        end as decimal(18, 9)
    )
{%- endmacro %}


{# 03/04/2026 is taken only if day-first and month-first agree, or one of them is impossible. #}
{% macro user_date(text) -%}
    {%- set formats = [
        '%Y-%m-%d', '%Y/%m/%d', '%Y-%m-%d %H:%M:%S', '%d.%m.%Y', '%d/%m/%Y', '%m/%d/%Y',
        '%d %b %Y', '%d-%b-%Y', '%b %d, %Y'
    ] -%}
    list_transform(
        [list_distinct(list_filter(
            [{% for format in formats %}
                try_strptime({{ text }}, '{{ format }}'){{ ',' if not loop.last }}
            {% endfor %}],
            lambda reading: year(reading) >= 1970
        ))],
        lambda readings: if(len(readings) = 1, cast(readings[1] as date), null)
    )[1]
{%- endmacro %}
