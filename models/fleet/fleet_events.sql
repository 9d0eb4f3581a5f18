-- Of equally complete copies the newest export's price counts, so that a later discount applies.
with best_copies as (
    {{ fleet_facts(
        'billing_events', key='event_id', dated_by='occurred_at',
        alike='is_unfinished, is_progress_only, output_tokens, cost_usd',
        best_first='is_unfinished, is_progress_only, coalesce(lacks_input, false), output_tokens desc, '
                   'cost_usd is null, newest_at desc nulls last, cost_usd desc, occurred_at nulls last'
    ) }}
),

events as (
    select best_copies.*
    from best_copies
    anti join {{ ref('int_fleet__replaced_events') }} as replaced
        on best_copies.event_id = replaced.old_event_id
)

select
    event_id,
    session_id,
    occurred_at,
    usage_date,
    person as owner,
    team,
    project,
    git_branch,
    agent,
    call_type,
    -- One name for a model, whichever cloud or gateway served it.
    coalesce(price_key, model, call_type) as model,
    skill,
    trigger_source,
    input_tokens,
    output_tokens,
    cache_read_tokens,
    cache_write_tokens,
    cost_usd,
    is_unfinished,
    coalesce(call_count, 1) as call_count,
    coalesce(is_aggregate, false) as is_aggregate,
    coalesce(lacks_input, false) as lacks_input
from events
