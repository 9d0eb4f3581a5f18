{#
    Public tables are in the target's schema, or in `sessionmart` when this project is a package of another.
    Seeds, `stg_` and `int_` models are internal.
#}
{% macro generate_schema_name(custom_schema_name, node) %}
    {%- if custom_schema_name -%}
        {{ custom_schema_name }}
    {%- elif node.resource_type == 'seed' or node.name.startswith(('stg_', 'int_')) -%}
        sessionmart_internal
    {%- elif project_name == 'sessionmart' -%}
        {{ target.schema }}
    {%- else -%}
        sessionmart
    {%- endif -%}
{% endmacro %}
