{# The length that a text has once its long values are put back. Each marker says how much it stands for. #}
{% macro text_length(text) -%}
    case
        when contains({{ text }}, chr(64976))
            then
                length(regexp_replace({{ text }}, '\x{FDD0}\w+:\d+\x{FDD0}', '', 'g'))
                + coalesce(cast(list_sum(
                    cast(regexp_extract_all({{ text }}, '\x{FDD0}\w+:(\d+)\x{FDD0}', 1) as bigint[])
                ) as bigint), 0)
        else length({{ text }})
    end
{%- endmacro %}


{# The rows of `relation` with the long values of one JSON column put back.

   A view uses this in place of `sessionmart_archive.whole`. That is a subquery, and DuckDB 2.0 passes no
   filter through one: a query for one session would put together the long values of all. A filter does
   pass through the grouping here. `relation` needs a key among its other columns, and is best narrowed to
   the rows with long values. The loader's lines.sql explains the join to one row. #}
{% macro with_whole_values(relation, column) -%}
    select
        parts.* exclude (part, part_no),
        string_agg(coalesce(pieces.piece, parts.part), '' order by parts.part_no, pieces.piece_no) as {{ column }}
    from (
        select * exclude (texts, one), unnest(texts) as part, generate_subscripts(texts, 1) as part_no
        from (
            select
                * exclude ({{ column }}),
                coalesce(sessionmart_archive.split_at_markers({{ column }}), [null]) as texts
            from {{ relation }}
            inner join (select 1 as one) on sign(entry_id) = one
        )
    ) as parts
    left join {{ source('archive', 'long_values') }} as pieces
        on pieces.value_id = case when parts.part_no % 2 = 0 then split_part(parts.part, ':', 1) end
    group by all
{%- endmacro %}
