with events as (
    {{ fleet_facts(
        'billing_events', key='event_id', dated_by='occurred_at',
        best_first='is_unfinished, is_progress_only, output_tokens desc, '
                   'cost_usd desc nulls last, occurred_at nulls last'
    ) }}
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
    is_unfinished
from events
