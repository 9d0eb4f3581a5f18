{{ config(meta={'refresh': 'lookup'}) }}

-- The bookkeeping of every tracked table needs the archive: {{ ref('landed_batches') }}
select as_of from {{ ref('price_list') }}
