{# Everything in the fleet models that DuckDB and Spark spell differently. #}


{# The pattern skips half-written files, and the "._" files that macOS leaves on shares. #}
{% macro fleet_files(table) -%}
    {{ adapter.dispatch('fleet_files', 'sessionmart')(table ~ '/*/*/[0-9a-f]*.parquet') }}
{%- endmacro %}

{% macro default__fleet_files(pattern) -%}
    read_parquet({{ sessionmart.fleet_duckdb_path(pattern) }}, hive_partitioning = false)
{%- endmacro %}

{% macro spark__fleet_files(pattern) -%}
    parquet.{{ sessionmart.fleet_spark_path(pattern) }}
{%- endmacro %}


{# Selects (path, content) of teams.csv and budgets.csv, each only if it is there. #}
{% macro fleet_csv_files() -%}
    {{ adapter.dispatch('fleet_csv_files', 'sessionmart')() }}
{%- endmacro %}

{% macro default__fleet_csv_files() -%}
    select filename as path, content
    from read_text([
        {{ sessionmart.fleet_duckdb_path('[Tt]eams.csv') }},
        {{ sessionmart.fleet_duckdb_path('[Bb]udgets.csv') }}
    ])
{%- endmacro %}

{# Spark refuses a pattern that matches nothing, so this one also names files that always exist. #}
{% macro spark__fleet_csv_files() -%}
    select path, decode(content, 'UTF-8') as content
    from binaryFile.{{ sessionmart.fleet_spark_path('{[Tt]eams.csv,[Bb]udgets.csv,sessions/*/*/*}') }}
    where _metadata.file_name like '%.csv'
{%- endmacro %}


{# A pattern under the fleet folder, whose own name is never read as a pattern or as SQL. #}
{% macro fleet_duckdb_path(pattern) -%}
    {%- set folder = modules.re.sub('([*?[])', '[\\1]', sessionmart.fleet_folder()) -%}
    {{ sessionmart.quoted(folder ~ '/' ~ pattern) }}
{%- endmacro %}

{% macro fleet_spark_path(pattern) -%}
    {%- set folder = modules.re.sub('([*?[\\]{}])', '\\\\\\1', sessionmart.fleet_folder()) -%}
    `{{ folder | replace('`', '``') }}/{{ pattern }}`
{%- endmacro %}


{# A lateral relation with one row per element: its `item`, and an `item_no` to order by. #}
{% macro fleet_items(array, alias) -%}
    {{ adapter.dispatch('fleet_items', 'sessionmart')(array, alias) }}
{%- endmacro %}

{% macro default__fleet_items(array, alias) -%}
    unnest({{ array }}) with ordinality as {{ alias }} (item, item_no)
{%- endmacro %}

{% macro spark__fleet_items(array, alias) -%}
    lateral posexplode({{ array }}) as {{ alias }} (item_no, item)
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


{% macro fleet_hash(text) -%}
    {{ adapter.dispatch('fleet_hash', 'sessionmart')(text) }}
{%- endmacro %}

{% macro default__fleet_hash(text) -%}
    hash({{ text }})
{%- endmacro %}

{% macro spark__fleet_hash(text) -%}
    xxhash64({{ text }})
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
