with parsed as (
    select
        entry_id,
        json_transform(iterations, '[{
            "type": "varchar",
            "input_tokens": "bigint",
            "output_tokens": "bigint",
            "cache_read_input_tokens": "bigint",
            "cache_creation_input_tokens": "bigint",
            "cache_creation": {"ephemeral_5m_input_tokens": "bigint", "ephemeral_1h_input_tokens": "bigint"}
        }]') as iterations
    from {{ ref('assistant_entries') }}
),

numbered as (
    select
        entry_id,
        cast(generate_subscripts(iterations, 1) - 1 as integer) as "position",
        unnest(iterations) as iteration
    from parsed
)

select
    entry_id,
    "position",
    iteration.type as iter_type,
    iteration.input_tokens,
    iteration.output_tokens,
    iteration.cache_read_input_tokens,
    iteration.cache_creation_input_tokens,
    iteration.cache_creation.ephemeral_5m_input_tokens as cache_creation_5m,
    iteration.cache_creation.ephemeral_1h_input_tokens as cache_creation_1h
from numbered
