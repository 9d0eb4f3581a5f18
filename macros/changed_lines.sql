{# How many lines of a text another text lacks: what an edit from `other` to `text` adds. #}
{% macro lines_not_in(text, other) -%}
    (
        len(list_filter(
            string_split(nullif(regexp_replace({{ text }}, '\n$', ''), ''), chr(10)),
            lambda edited: not coalesce(contains(chr(10) || {{ other }} || chr(10), chr(10) || edited || chr(10)), false)
        ))
        -- Of the middle of a long text only the number of lines is at hand.
        + greatest({{ sessionmart.newlines_left_out(text) }} - {{ sessionmart.newlines_left_out(other) }}, 0)
    )
{%- endmacro %}
