select
    seq,
    cause,
    explanation,
    missed_tokens,
    extra_cost_usd
from cache_breaks
where
    ctx_session_id = getvariable('session_id')
    and seq between getvariable('first_seq') and getvariable('last_seq')
