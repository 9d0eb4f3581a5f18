{{ config(materialized='tracked_view') }}

-- A source gives dbt no order, so this names the model that fills it: {{ ref('landed_batches') }}
select * from {{ source('archive', 'records') }}
