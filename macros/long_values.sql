{# The character that stands on both sides of a marker, where the archive set a long value apart. #}
{% macro long_value_mark() -%}
    chr(64976)
{%- endmacro %}


{# A text with an ellipsis in place of each long value. #}
{% macro shortened(text) -%}
    regexp_replace({{ text }}, '\x{FDD0}[^\x{FDD0}]*\x{FDD0}', '…', 'g')
{%- endmacro %}


{# A text's markers, each `<value_id>:<chars>:<newlines>`. #}
{% macro markers_of(text) -%}
    case
        when contains({{ text }}, {{ sessionmart.long_value_mark() }})
            then list_slice(string_split({{ text }}, {{ sessionmart.long_value_mark() }}), 2, -1, 2)
    end
{%- endmacro %}


{# The length that a text has once its long values are put back. #}
{% macro text_length(text) -%}
    (length({{ text }}) + coalesce(list_sum([
        try_cast(split_part(marker, ':', 2) as bigint) - length(marker) - 2
        for marker in {{ sessionmart.markers_of(text) }}
    ]), 0))::bigint
{%- endmacro %}


{% macro newlines_left_out(text) -%}
    coalesce(list_sum([
        try_cast(split_part(marker, ':', 3) as bigint) for marker in {{ sessionmart.markers_of(text) }}
    ]), 0)::bigint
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
