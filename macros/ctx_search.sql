{#
    Creates the table macro ctx_search(session_id, words): the entries of one session that hold every term, in
    order. Terms mean what they do in `sessionmart search`. The table is named without its database, so that
    the macro still works in a renamed or copied file.
#}
{% macro create_ctx_search() %}
    create or replace macro {{ adapter.quote(this.database) }}.{{ adapter.quote(this.schema) }}.ctx_search(
        session_id, words
    ) as table
    with typed as (
        select trim(trim(unnest(regexp_extract_all(words, '"[^"]+"(?:\s|$)|\S+'))), '"') as term
    ),

    terms as (
        select
            term,
            regexp_full_match(term, '[\p{Lu}\p{Ll}\p{Nd} ]+') as is_words
        from typed
        where trim(term) <> ''
    ),

    wanted as (
        select
            coalesce(list({{ sessionmart.spaced_words('term') }}) filter (where is_words), []) as phrases,
            coalesce(list(lower(trim(term))) filter (where not is_words), []) as substrings
        from terms
        having count(*) > 0
    ),

    candidates as (
        select
            entries.*,
            {{ sessionmart.spaced_words('entries.content_text') }} as spaced_text,
            lower(entries.content_text) as lower_text
        from {{ this.include(database=false) }} as entries
        where entries.session_id = session_id and entries.content_text is not null
    )

    select candidates.* exclude (spaced_text, lower_text)
    from candidates
    cross join wanted
    where
        list_filter(wanted.phrases, lambda phrase: not contains(candidates.spaced_text, phrase)) = []
        and list_filter(wanted.substrings, lambda part: not contains(candidates.lower_text, part)) = []
    order by candidates.seq
{% endmacro %}


{# The text's words in lower case and without accents, with one space before and after each. #}
{% macro spaced_words(text) -%}
    strip_accents(lower(regexp_replace(' ' || {{ text }} || ' ', '[^\p{L}\p{N}\p{M}]+', ' ', 'g')))
{%- endmacro %}
