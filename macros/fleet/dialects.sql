{# Everything in the fleet models that DuckDB and Spark spell differently. #}


{#
    The files of an exported table. A column that a file's format lacks is null.
    The pattern skips half-written files, and the "._" files that macOS leaves on shares.
#}
{% macro fleet_files(table) -%}
    {{ adapter.dispatch('fleet_files', 'sessionmart')(table, table ~ '/*/*/[0-9a-f]*.parquet') }}
{%- endmacro %}

{% macro default__fleet_files(table, pattern) -%}
    read_parquet({{ sessionmart.fleet_duckdb_path(pattern) }}, hive_partitioning = false, schema = map {
        {%- for name, type in sessionmart.fleet_columns(table).items() %}
        '{{ name }}': {name: '{{ name }}', type: '{{ type }}', default_value: null}{{ ',' if not loop.last }}
        {%- endfor %}
    })
{%- endmacro %}

{% macro spark__fleet_files(table, pattern) -%}
    {%- set view -%}
        create or replace temporary view exported_{{ table }} (
            {%- for name, type in sessionmart.fleet_columns(table).items() %}
            {{ name }} {{ type | replace('timestamp[]', 'array<timestamp>') | replace('timestamp', 'timestamp_ntz') }}
            {{- ',' if not loop.last }}
            {%- endfor %}
        ) using parquet options (path '{{
            sessionmart.fleet_spark_pattern(pattern) | replace('\\', '\\\\') | replace("'", "\\'")
        }}')
    {%- endset -%}
    {%- do run_query(view) -%}
    exported_{{ table }}
{%- endmacro %}


{# The rows of teams.csv and budgets.csv, as loaders/sessionmart_csv reads them. #}
{% macro fleet_csv_rows() -%}
    {{ adapter.dispatch('fleet_csv_rows', 'sessionmart')() }}
{%- endmacro %}

{% macro default__fleet_csv_rows() -%}
    {{ ref('stg_fleet__csv_rows') }}
{%- endmacro %}

{#
    dbt runs no Python model on Spark, so an executor runs the reader as a script.
    Spark refuses a pattern that matches nothing, so this one also names files that always exist.
#}
{% macro spark__fleet_csv_rows() -%}
    {%- set in_package = '' if project_name == 'sessionmart' else 'dbt_packages/sessionmart/' -%}
    {%- set reader = var('sessionmart_csv_reader', in_package ~ 'loaders/sessionmart_csv') -%}
    {%- set files = sessionmart.fleet_spark_pattern('{[Tt]eams.csv,[Bb]udgets.csv,sessions/*/*/*}') -%}
    {%- do run_query('add file "' ~ reader ~ '"') -%}
    (
        select inline(array(from_json(
            decode(unhex(line), 'UTF-8'),
            'file_name string, row_no bigint, problem string, owner string, team string, valid_from date,
            valid_to date, month date, budget_usd decimal(18, 9)'
        )))
        from (
            select transform(hex(path), hex(content)) using 'python3 -m sessionmart_csv' as (line string)
            from binaryFile.`{{ files | replace('`', '``') }}`
            where _metadata.file_name like '%.csv'
        )
    )
{%- endmacro %}


{# A pattern under the fleet folder, whose own name is never read as a pattern or as SQL. #}
{% macro fleet_duckdb_path(pattern) -%}
    {%- set folder = modules.re.sub('([*?[])', '[\\1]', sessionmart.fleet_folder()) -%}
    {{ sessionmart.quoted(folder ~ '/' ~ pattern) }}
{%- endmacro %}

{% macro fleet_spark_pattern(pattern) -%}
    {{ modules.re.sub('([*?[\\]{}])', '\\\\\\1', sessionmart.fleet_folder()) }}/{{ pattern }}
{%- endmacro %}


{% macro fleet_date(utc_timestamp) -%}
    {%- set zone = sessionmart.fleet_time_zone() | replace("'", "") -%}
    {%- if zone == 'UTC' -%}
        cast({{ utc_timestamp }} as date)
    {%- else -%}
        cast({{ adapter.dispatch('fleet_local', 'sessionmart')(utc_timestamp, zone) }} as date)
    {%- endif -%}
{%- endmacro %}

{% macro default__fleet_local(utc_timestamp, zone) -%}
    timezone('{{ zone }}', make_timestamptz(epoch_us({{ utc_timestamp }})))
{%- endmacro %}

{% macro spark__fleet_local(utc_timestamp, zone) -%}
    convert_timezone('UTC', '{{ zone }}', {{ utc_timestamp }})
{%- endmacro %}


{% macro fleet_today() -%}
    {{ sessionmart.fleet_date("cast('" ~ run_started_at.strftime('%Y-%m-%d %H:%M:%S') ~ "' as "
        ~ ('timestamp_ntz' if target.type == 'spark' else 'timestamp') ~ ')') }}
{%- endmacro %}


{% macro fleet_hash(text) -%}
    {{ adapter.dispatch('fleet_hash', 'sessionmart')(text) }}
{%- endmacro %}

{% macro default__fleet_hash(text) -%}
    hash({{ text }})
{%- endmacro %}

{% macro spark__fleet_hash(text) -%}
    xxhash64({{ text }})
{%- endmacro %}


{% macro fleet_unnest(list) -%}
    {{ 'explode' if target.type == 'spark' else 'unnest' }}({{ list }})
{%- endmacro %}


{% macro fleet_refuse(message) -%}
    {{ adapter.dispatch('fleet_refuse', 'sessionmart')(message) }}
{%- endmacro %}

{% macro default__fleet_refuse(message) -%}
    error({{ message }})
{%- endmacro %}

{% macro spark__fleet_refuse(message) -%}
    raise_error({{ message }})
{%- endmacro %}
