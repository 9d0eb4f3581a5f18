{# The plain text of JSON content, which is a string or an array of blocks. #}
{% macro text_of(content) -%}
    case
        when starts_with({{ content }}, '"') then {{ content }} ->> '$'
        else nullif(array_to_string({{ content }} ->> '$[*].text', chr(10)), '')
    end
{%- endmacro %}


{# JSON content as an array of blocks. A plain string is one text block. #}
{% macro blocks_of(content) -%}
    case
        when starts_with({{ content }}, '[') then {{ content }}
        when starts_with({{ content }}, '"') then json_array(json_object('type', 'text', 'text', {{ content }}))
        else '[]'::json
    end
{%- endmacro %}


{#
    JSON blocks with null for the base64 of images and thinking signatures, which no query can use and which is a third
    of all content. It is found by its block's shape, since a tool's argument can have the same name.
    Alternatives that begin alike would make the pattern three times slower.
#}
{% macro without_base64(blocks) -%}
    regexp_replace(
        {{ blocks }},
        '("(?:type":"(?:thinking","thinking":"(?:[^"\\]|\\.)*","\w+'
        || '|image","(?:mimeType":"[\w/+.-]+",")?data)'
        || '|source":\{"(?:(?:type|media_type)":"[\w/+.-]+",")*data)":)'
        || '"(?:[A-Za-z0-9+/=]{200,}|[A-Za-z0-9+/=]*\x{FDD0}[^"\\]*)"',
        '\1null',
        'g'
    )
{%- endmacro %}
