{{ config(meta={'refresh': 'lookup'}) }}

{% set zone = var('sessionmart_timezone', '') or env_var('SESSIONMART_TIMEZONE', '') %}

with chosen as (
    select coalesce(nullif({{ quoted(zone) }}, ''), current_setting('TimeZone')) as time_zone
)

select
    case
        when try(timezone(time_zone, timestamp '2026-01-01')) is not null then time_zone
        else error('Unknown time zone "' || time_zone || '": use an IANA name such as Europe/Berlin')
    end as time_zone
from chosen
-- The bookkeeping of every tracked table needs the archive: {{ ref('landed_batches') }}
