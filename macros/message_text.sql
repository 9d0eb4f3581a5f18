{# An IDE puts what is open or selected in front of what the person typed. #}
{% macro without_ide_context(text) -%}
    regexp_replace(
        {{ text }}, '(?s)^(\s*<ide_(opened_file|selection)>.*?(</ide_(opened_file|selection)>|$))+', ''
    )
{%- endmacro %}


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
