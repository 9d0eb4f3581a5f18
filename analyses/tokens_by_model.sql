-- How many tokens did each model use in the past week?
select
    model,
    provider,
    sum(input_tokens) as total_input_tokens,
    sum(output_tokens) as total_output_tokens,
    sum(cache_write_tokens) as total_cache_write_tokens
from {{ ref('ctx_session_entries') }}
where created_at >= (now() at time zone 'UTC') - interval 7 day and input_tokens is not null
group by all
order by total_input_tokens desc, model asc, provider asc
