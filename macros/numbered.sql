{# A list of structs, each with its place from 1 added as `place`. #}
{% macro numbered(items) -%}
    [struct_insert({{ items }}[place], place := place) for place in range(1, coalesce(len({{ items }}), 0) + 1)]
{%- endmacro %}
