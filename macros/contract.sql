{# The agents' rows of one relation, in the columns, types, defaults and bounds that this model's YAML gives. #}
{% macro union_agents(relation) %}
    {%- set columns = model.columns.values() | list if execute else [] -%}
    {%- set absent = sessionmart.agents_without_lines() -%}
    with agents as (
        {%- for agent, relations in sessionmart.agents().items() if relation in relations %}
        {{ '-- No lines yet: ' if agent in absent -}}
        select *, '{{ agent }}' as agent from {{ ref('int_' ~ agent ~ '__' ~ relation) }} union all by name
        {%- endfor %}
        select {% for column in columns %}null::{{ column.data_type }} as "{{ column.name }}", {% endfor %}
        where false
    )

    select
        {%- for column in columns %}
        {{ sessionmart.contract_value(column) }} as "{{ column.name }}"{{ ',' if not loop.last }}
        {%- endfor %}
    from agents
{%- endmacro %}


{#
    Every refresh plans each agent's views again, so those that can have no rows are left out. An agent's first line then
    fails the test every_line_is_accounted_for, which hands that refresh to dbt. An empty archive leaves none out.
#}
{% macro agents_without_lines() %}
    {% set is_building = execute and flags.WHICH in ('build', 'run', 'retry') %}
    {% if not (is_building and adapter.get_relation(target.database, 'sessionmart_archive', 'records')) %}
        {{ return([]) }}
    {% endif %}
    {% set formats = run_query('select distinct file_format from sessionmart_archive.records').columns[0].values() %}
    {% set absent = [] %}
    {% for agent in sessionmart.agents() if formats and not modules.re.search('(?m)^' ~ agent, formats | join('\n')) %}
        {% do absent.append(agent) %}
    {% endfor %}
    {{ return(absent) }}
{% endmacro %}


{% macro contract_value(column) -%}
    {%- set meta = column.config.meta -%}
    {%- set value = 'try_cast("' ~ column.name ~ '" as ' ~ column.data_type ~ ')' -%}
    {%- if 'default' in meta -%}
        {%- set value = 'coalesce(' ~ value ~ ', ' ~ meta.default ~ ')' -%}
    {%- endif -%}
    {%- if meta.get('bound') == 'time' -%}
        case when {{ value }} between '1970-01-01' and '2199-12-31' then {{ value }} end
    {%- elif meta.get('bound') == 'count' -%}
        case when {{ value }} is not null then {{ sessionmart.token_count(value) }} end
    {%- else -%}
        {{ value }}
    {%- endif -%}
{%- endmacro %}


{# A union by name would take a misspelt column for a missing one, and fill it with nulls. #}
{% macro check_contract(relation) %}
    {% for agent, relations in sessionmart.agents().items() if execute and relation in relations %}
        {% set name = 'int_' ~ agent ~ '__' ~ relation %}
        {% set found = run_query('describe ' ~ ref(name)).columns[0].values() %}
        {% for column in found if column not in model.columns or column == 'agent' %}
            {% do exceptions.raise_compiler_error(name ~ ' has the column ' ~ column ~ ', which the contract lacks.') %}
        {% endfor %}
        {% for column in model.columns.values() if column.config.meta.get('required') and column.name not in found %}
            {% do exceptions.raise_compiler_error(name ~ ' lacks the required column ' ~ column.name ~ '.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# A session's id as the core needs it: short, printable, and never taken for that of another session's subagent. #}
{% macro session_key(id) -%}
    nullif(replace(replace(left({{ id }}, 200), ':subagent', '-subagent'), chr(0), chr(65533)), '')
{%- endmacro %}


{# The session of a message that names none. Its file can be called just `.jsonl`. #}
{% macro named_by_file(stem) -%}
    coalesce(nullif({{ stem }}, ''), 'unnamed')
{%- endmacro %}


{% macro message_key(agent, text) -%}
    cast(md5('{{ agent }}' || {{ text }}) as uuid)
{%- endmacro %}
