{{ config(meta={'refresh': 'lookup'}) }}

{% set zone = var('sessionmart_timezone', '') or env_var('SESSIONMART_TIMEZONE', '') %}

-- DuckDB ignores a TZ that is not a plain IANA name, and gets the sign of GMT+3 wrong.
with asked as (
    select
        {{ quoted(zone) }} as setting,
        regexp_replace({{ quoted('' if zone else env_var('TZ', '')) }}, '^:?(.*/zoneinfo/)?(posix/)?', '')
            as tz,
        regexp_extract(tz, '^(?:[A-Za-z]{3,}|<.*>)([+-]?)0?(\d+)(?::00)*(.*)', ['sign', 'hours', 'rest'])
            as posix
),

translated as (
    select
        *,
        case
            -- Such as JST-9. The Etc zones count westwards, as POSIX does.
            when posix.hours <> '' and posix.rest = ''
                then 'Etc/GMT' || coalesce(nullif(posix.sign, ''), '+') || posix.hours
            else tz
        end as tz_name
    from asked
)

select
    case
        -- This fails on an unknown name, and suggests others.
        when setting <> '' and timezone(setting, timestamp '2026-01-01') is not null then setting
        when tz in ('', '/etc/localtime') then current_setting('TimeZone')
        when tz_name in (select zones.name from pg_timezone_names() as zones) then tz_name
        else error(
                'Cannot cut days by TZ=' || tz || ': set SESSIONMART_TIMEZONE to a name such as Europe/Berlin'
            )
    end as time_zone
from translated
-- The bookkeeping of every tracked table needs the archive: {{ ref('landed_batches') }}
