with cells as (
    select
        file_name,
        row_no,
        column_name,
        cell,
        case
            when column_name in ('valid_from', 'valid_to', 'month')
                then regexp_extract(lower(cell), '^(.*?)([ t][0-9]+:[0-9].*)?$', 1)
        end as date_text,
        case
            -- Also drops the narrow spaces and apostrophes that group thousands.
            when column_name = 'budget_usd'
                then translate(replace(lower(cell), 'usd', ''), '$ {{ "\u202f\u2019" }}' || chr(39), '')
        end as amount_text
    from {{ ref('stg_fleet__csv_cells') }}
),

-- n1 to n3 are a date's numbers as written; n3 only when nothing but numbers make it up.
date_parts as (
    select
        *,
        try_cast(regexp_extract(date_text, '^[^0-9]*([0-9]+)', 1) as integer) as n1,
        try_cast(regexp_extract(date_text, '^([^0-9]*[0-9]+)[^0-9]+([0-9]+)', 2) as integer) as n2,
        try_cast(regexp_extract(date_text, '^[0-9]+[-/.][0-9]+[-/.]([0-9]+)$', 1) as integer) as n3,
        instr(
            '...jan.feb.mar.apr.may.jun.jul.aug.sep.oct.nov.dec',
            nullif(regexp_extract(date_text, '(^|[^a-z])([a-z]{3})[a-z]*[^a-z]*$', 2), '')
        ) / 4 as named_month
    from cells
),

-- 3/4/2026 can be read two ways. Another date in the same file, such as 3/31/2026, settles it.
day_orders as (
    select
        file_name,
        bool_or(n1 > 12 or date_text like '%.%.%') as is_day_first,
        bool_or(n2 > 12) as is_month_first
    from date_parts
    where n3 is not null and n1 <= 31
    group by all
),

ordered_parts as (
    select
        date_parts.*,
        case
            when date_parts.named_month > 0 then 'named'
            when date_parts.n1 > 999 then 'year first'
            when date_parts.n3 is null then case when date_parts.n2 > 999 then 'month first' end
            when date_parts.n1 = date_parts.n2 then 'month first'
            when day_orders.is_day_first and not day_orders.is_month_first then 'day first'
            when day_orders.is_month_first and not day_orders.is_day_first then 'month first'
            -- A spreadsheet stores a month as its first day.
            when date_parts.column_name = 'month' and date_parts.n1 = 1 then 'day first'
            when date_parts.column_name = 'month' and date_parts.n2 = 1 then 'month first'
        end as date_form
    from date_parts
    left join day_orders on date_parts.file_name = day_orders.file_name
),

calendar_parts as (
    select
        *,
        case
            when date_form = 'year first' or (date_form = 'named' and n1 > 999) then n1
            else coalesce(n3, n2, n1)
        end as year_no,
        case date_form
            when 'named' then cast(named_month as integer)
            when 'month first' then n1
            when 'day first' then n2
            when 'year first' then n2
        end as month_no,
        case
            when column_name = 'month' then 1
            when date_form = 'year first' then n3
            when date_form = 'day first' then n1
            when date_form = 'month first' and n3 is not null then n2
            when date_form = 'named' and n1 > 999 then n2
            when date_form = 'named' and n2 is not null then n1
        end as day_no
    from ordered_parts
),

parsed as (
    select
        file_name,
        row_no,
        column_name,
        cell,
        case
            when year_no < 100 or year_no between 1900 and 9999
                then try_cast(
                        if(year_no < 100, year_no + 2000, year_no) || '-' || month_no || '-' || day_no as date
                    )
        end as date_value,
        try_cast(
            case
                -- 1.500 is one and a half to some, fifteen hundred to others.
                when regexp_extract(amount_text, '^[1-9][0-9]{0,2}[.][0-9]{3}$', 0) <> '' then null
                when regexp_extract(amount_text, '^[0-9]+(,[0-9]{3})*([.][0-9]+)?(e[+]?[0-9]+)?$', 0) <> ''
                    then replace(amount_text, ',', '')
                when regexp_extract(amount_text, '^[0-9]+([.][0-9]{3})*(,[0-9]+)?$', 0) <> ''
                    then translate(amount_text, ',.', '.')
            end as decimal(28, 12)
        ) as amount_value
    from calendar_parts
)

select
    file_name,
    row_no,
    column_name,
    date_value,
    amount_value,
    case
        when column_name = 'owner' then lower(cell)
        -- One spelling per team, however the two files capitalise it.
        when column_name = 'team' then min(cell) over (partition by column_name, lower(cell))
        when date_value is null and amount_value is null
            then {{ fleet_refuse(
                "file_name || ' row ' || row_no || ': ' || column_name || ' \"' || cell "
                "|| '\" is unreadable or ambiguous; write it like ' || case column_name "
                "when 'month' then '2026-03' when 'budget_usd' then '1500.00' else '2026-03-31' end"
            ) }}
    end as name_value
from parsed
