{{ config(materialized='tracked_view') }}

-- `input` contains the cached tokens, and `output` does not contain the thinking.
select
    entry_id,
    root_session_id,
    created_at as called_at,
    coalesce(model, 'unknown') as model,
    greatest(tokens.input - tokens.cached, 0) + tokens.tool as input_tokens,
    tokens.output + tokens.thoughts as output_tokens,
    tokens.cached as cache_read_tokens
from {{ ref('int_gemini__entries') }}
where tokens is not null
