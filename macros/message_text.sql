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
    JSON blocks with null for the base64 of thinking signatures or images, which no query can use and which is a third
    of all content. It is found by its place in a block, since a tool's argument can have the same name.
    Signatures are many, and a pattern without groups is ten times as fast.
#}
{% macro without_signatures(blocks) -%}
    case
        when contains({{ blocks }}, 'gnature":"')
            then {{ sessionmart.rewritten(blocks, [
                ['ignature":' ~ sessionmart.base64_pattern() ~ '\\},\\{"type":', 'ignature":null},{"type":'],
                ['ignature":' ~ sessionmart.base64_pattern() ~ '\\}\\]$', 'ignature":null}]'],
            ]) }}
        else {{ blocks }}
    end
{%- endmacro %}


{% macro without_image_data(blocks) -%}
    {%- set image = '"type":"image",(?:"mimeType":"[\\w/+.-]+",)?|"source":\\{(?:"(?:media_)?type":"[\\w/+.-]+",)*' -%}
    case
        when contains({{ blocks }}, '"data":"')
            then regexp_replace({{ blocks }}, '((?:{{ image }})"data":){{ sessionmart.base64_pattern() }}', '\1null', 'g')
        else {{ blocks }}
    end
{%- endmacro %}


{% macro base64_pattern() -%}
    "(?:[A-Za-z0-9+/=]{200,}|[A-Za-z0-9+/=]*\x{FDD0}[^"\\]*)"
{%- endmacro %}
