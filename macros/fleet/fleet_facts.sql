{#
    One row per key of an exported table, with its usage_date, and the person and team it is
    charged to. Of several copies the first by `best_first`, owner and warehouse is kept.
    `best_first` may use `newest_at`: when a copy with the same values of `alike` was last exported.
    Few keys repeat, so only those are ranked; ranking all would sort the whole fleet.
#}
{% macro fleet_facts(table, key, dated_by, best_first, alike=none) -%}
    {%- set files = sessionmart.fleet_files(table) -%}
    {%- set key_hash = sessionmart.fleet_hash(key) -%}
    with repeated as (
        select {{ key_hash }} as key_hash
        from {{ files }}
        group by 1
        having count(*) > 1
    ),

    rivals as (
        select
            *,
            max(exported_at) over (partition by {{ key }}{{ ', ' ~ alike if alike }}) as newest_at
        from {{ files }}
        semi join repeated on {{ key_hash }} = repeated.key_hash
    ),

    copies as (
        select
            *,
            row_number() over (
                partition by {{ key }} order by {{ best_first }}, owner, warehouse_id
            ) as copy_rank
        from rivals
        union all
        select *, exported_at as newest_at, 1 as copy_rank
        from {{ files }}
        anti join repeated on {{ key_hash }} = repeated.key_hash
    ),

    dated as (
        select *, {{ sessionmart.fleet_date(dated_by) }} as usage_date
        from copies
        where copy_rank = 1
    )

    select dated.*, spans.person, spans.team
    from dated
    inner join {{ ref('int_fleet__team_spans') }} as spans
        on dated.owner = spans.exported_owner
        -- greatest() skips NULL, so a row without a time falls into the first span.
        and greatest(dated.usage_date, date '1900-01-01') between spans.first_day and spans.last_day
{%- endmacro %}
