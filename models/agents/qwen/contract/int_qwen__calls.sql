{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    call_type,
    created_at as called_at,
    coalesce(model, 'unknown') as model,
    greatest(tokens.input - tokens.cached, 0) as input_tokens,
    -- Most providers count thinking inside the output. The total shows when it is apart.
    case
        when
            tokens.total = tokens.input + tokens.output + tokens.thoughts
            then tokens.output + tokens.thoughts
        else tokens.output
    end as output_tokens,
    tokens.cached as cache_read_tokens
from {{ ref('int_qwen__entries') }}
where role = 'assistant' and tokens is not null
