{#
    What a search reads and what a term matches, for the table macro ctx_search and for `sessionmart search`,
    which calls the macros that create_ctx_search() leaves in sessionmart_internal.
#}

{# A message's text, followed by the values of its tool calls' arguments, one a line. #}
{% macro searched_text(role, content_text, content_blocks) -%}
    case
        when {{ role }} = 'assistant' then concat_ws(chr(10), {{ content_text }}, list_aggregate(
            list_transform(
                regexp_extract_all(
                    list_aggregate(
                        list_transform(
                            json_transform({{ content_blocks }}, '[{"input": "json", "arguments": "json"}]'),
                            lambda block: coalesce(block.input, block.arguments)
                        ),
                        'string_agg',
                        ' '
                    ),
                    '"(?:[^"\\]|\\.)*":?|-?\d[\d.eE+-]*'
                ),
                lambda token: case
                    when ends_with(token, ':') then null
                    when starts_with(token, '"') then json_extract_string(token, '$')
                    else token
                end
            ),
            'string_agg',
            chr(10)
        ))
        else {{ content_text }}
    end
{%- endmacro %}


{# Whether stored JSON has a marker in place of some elements of an array or object. #}
{% macro lacks_elements(content) -%}
    regexp_matches({{ content }}, '\x{FDD0}[\[{]')
{%- endmacro %}


{#
    The text in lower case and without accents, and with only ASCII between its words: any SQLite splits that
    alike. A letter of a script that has no case, and often no spaces, is a word of its own.
#}
{% macro folded(text) -%}
    strip_accents(lower(upper(
        regexp_replace({{ text }}, '([\p{Lo}\p{Lm}])|[^\x00-\x7f\pL\pN\pM]+', ' \1 ', 'g')
    )))
{%- endmacro %}


{# The folded words of a text, with one space wherever anything stood between or around them. #}
{% macro spaced_words(text) -%}
    regexp_replace({{ sessionmart.folded(text) }}, '[^a-z0-9\x{80}-\x{10ffff}]+', ' ', 'g')
{%- endmacro %}


{# One row for each quoted phrase and each other word. A quote that pairs with nothing is dropped. #}
{% macro search_terms(words) -%}
    select distinct
        term,
        regexp_full_match(term, '[\p{Lu}\p{Ll}\p{Nd} ]+') as is_words,
        {{ sessionmart.spaced_words('term') }} as spaced_term,
        '(?i)' || regexp_escape(term) as pattern
    from (
        select trim(coalesce(nullif(trim(trim(typed), '"'), ''), case when trim({{ words }}) = typed then typed end))
        from unnest(regexp_extract_all(
            regexp_replace({{ words }}, '[\pZ\s]', ' ', 'g'), '"[^"]+"(?: |$)|[^ ]+'
        )) as found (typed)
    ) as terms (term)
    where term <> ''
{%- endmacro %}


{#
    ctx_search(session_id, words): the entries of one session that hold every term, in order. The entries are named
    without their database, so that the macro still works in a renamed or copied file.
#}
{% macro create_ctx_search() %}
    {% set database = adapter.quote(this.database) %}
    {% set internal = database ~ '.sessionmart_internal' %}
    create or replace macro {{ internal }}.searched_text(role, content_text, content_blocks) as
    {{ sessionmart.searched_text('role', 'content_text', 'content_blocks') }};

    create or replace macro {{ internal }}.lacks_elements(content) as {{ sessionmart.lacks_elements('content') }};

    create or replace macro {{ internal }}.folded(content) as {{ sessionmart.folded('content') }};

    create or replace macro {{ internal }}.folding_version() as '{{ local_md5(sessionmart.folded('content')) }}';

    create or replace macro {{ internal }}.search_terms(words) as table {{ sessionmart.search_terms('words') }};

    create or replace macro {{ database }}.{{ adapter.quote(this.schema) }}.ctx_search(session_id, words) as table
    with wanted as (
        select
            coalesce(list(' ' || spaced_term || ' ') filter (where is_words), []) as phrases,
            coalesce(list(pattern) filter (where not is_words), []) as patterns
        from ({{ sessionmart.search_terms('words') }})
        having count(*) > 0
    ),

    texts as (
        select
            entries.*,
            {{ sessionmart.searched_text('entries.role', 'entries.content_text', 'entries.content_blocks') }}
                as searched_text
        from {{ this.include(database=false) }} as entries
        where entries.session_id = session_id
    ),

    candidates as (
        select
            *,
            {{ sessionmart.spaced_words("' ' || searched_text || ' '") }} as spaced_text
        from texts
        where searched_text is not null
    )

    select candidates.* exclude (searched_text, spaced_text)
    from candidates
    cross join wanted
    where
        list_filter(wanted.phrases, lambda phrase: not contains(candidates.spaced_text, phrase)) = []
        and list_filter(wanted.patterns, lambda part: not regexp_matches(candidates.searched_text, part)) = []
    order by candidates.seq
{% endmacro %}
