-- The calls made on a reply's behalf, such as an advisor's, stay in its run.
with replies as (
    select
        events.seq,
        ntile(getvariable('most_runs')) over (order by events.seq) as run,
        sum(events.call_count) as calls,
        count(*) - count(events.cost_usd) as unpriced_calls,
        max(events.context_tokens) filter (where events.call_type = 'response' and not events.is_aggregate)
            as context_tokens,
        sum(events.cost_usd) as cost_usd,
        bool_or(events.call_type in ('compaction', 'summary')) as is_compaction,
        min(breaks.cause) as break_cause
    from billing_events as events
    left join cache_breaks as breaks on events.event_id = breaks.event_id
    where events.ctx_session_id = getvariable('session_id') and events.seq is not null
    group by events.seq
),

summaries as (
    select seq
    from sessionmart_internal.int_entries
    where session_id = getvariable('session_id') and entry_type = 'compact_summary'
),

-- A summary is marked on the first call that held it, or else on the last.
compactions as (
    select
        coalesce(replies.run, (select max(others.run) from replies as others)) as run,
        summaries.seq
    from summaries
    asof left join replies on summaries.seq <= replies.seq
    union all
    select
        run,
        seq
    from replies
    where is_compaction
)

select
    min(replies.seq) as first_seq,
    arg_max(replies.seq, (replies.break_cause is not null, coalesce(replies.cost_usd, 0))) as seq,
    sum(replies.calls) as calls,
    sum(replies.unpriced_calls) as unpriced_calls,
    max(replies.context_tokens) as context_tokens,
    sum(replies.cost_usd) as cost_usd,
    arg_max(replies.break_cause, coalesce(replies.cost_usd, 0)) as break_cause,
    (
        select min(compactions.seq) from compactions
        where compactions.run = replies.run
    ) as compaction_seq
from replies
group by replies.run
order by replies.run
