with calls as (
    select
        event_id,
        seq,
        context_tokens,
        cost_usd,
        call_type,
        is_aggregate,
        ntile(getvariable('most_runs')) over (order by seq, event_id) as run
    from billing_events
    where ctx_session_id = getvariable('session_id') and seq is not null
),

summaries as (
    select seq
    from sessionmart_internal.int_entries
    where session_id = getvariable('session_id') and entry_type = 'compact_summary'
),

-- A summary is marked on the first call that held it.
compactions as (
    select
        calls.run,
        summaries.seq
    from summaries
    asof left join calls on summaries.seq <= calls.seq
    union all
    select
        run,
        seq
    from calls
    where call_type in ('compaction', 'summary')
),

runs as (
    select
        calls.run,
        min(calls.seq) as first_seq,
        arg_max(calls.seq, (breaks.event_id is not null, coalesce(calls.cost_usd, 0))) as seq,
        count(*) as calls,
        count(*) - count(calls.cost_usd) as unpriced_calls,
        max(calls.context_tokens) filter (where calls.call_type = 'response' and not calls.is_aggregate)
            as context_tokens,
        sum(calls.cost_usd) as cost_usd,
        arg_max(breaks.cause, coalesce(breaks.extra_cost_usd, 0)) as break_cause
    from calls
    left join cache_breaks as breaks on calls.event_id = breaks.event_id
    group by calls.run
)

select
    runs.* exclude (runs.run),
    (
        select min(compactions.seq) from compactions
        where coalesce(compactions.run, (select max(calls.run) from calls)) = runs.run
    ) as compaction_seq
from runs
order by runs.run
