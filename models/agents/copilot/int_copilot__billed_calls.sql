{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'session_id'}) }}

-- First the calls logged one by one, then what a shutdown's totals add, then the output of other replies.
with events as (
    select * from {{ ref('int_copilot__events') }}
    where is_first_in_session and {{ in_linked_sessions('session_id') }}
),

logged_calls as (
    select * from {{ ref('int_copilot__logged_calls') }}
    where {{ in_linked_sessions('session_id') }}
),

-- A fork's totals include what it copied, so each session is worked out with its copies.
timeline as (
    select
        events.session_id,
        events.family_id,
        events.entry_id,
        events.event_key,
        events.kind,
        events.written_at,
        events.is_original,
        events.follows_gap,
        events.total_models,
        events.totals,
        logged_calls.counts,
        coalesce(logged_calls.model, events.model) as model,
        coalesce(logged_calls.counts[4], events.output_tokens) as output_tokens,
        -- A period ends with a shutdown. It holds several runs if the client crashed or was rewound.
        count(case when events.kind = 'shutdown' then 1 end) over earlier as period_no,
        count(case when events.kind = 'restart' then 1 end) over earlier as run_no,
        count(case when events.kind in ('prompt', 'automatic') and events.agent_id is null then 1 end)
            over earlier as prompt_no
    from events
    left join logged_calls
        on events.family_id = logged_calls.family_id and events.event_key = logged_calls.event_key
    where events.kind in ('prompt', 'automatic', 'reply', 'restart', 'shutdown')
        -- The totals leave compactions out.
        or not logged_calls.is_compaction
    window earlier as (
        partition by events.session_id order by events.written_at, events.entry_id
        rows between unbounded preceding and 1 preceding
    )
),

calls as (
    select
        *,
        sum(output_tokens) over (
            partition by session_id, period_no order by written_at desc, entry_id desc
            rows unbounded preceding
        ) as output_from_here
    from timeline
    where kind = 'reply' or counts is not null
),

shutdowns as (
    select * from timeline
    where kind = 'shutdown'
),

model_totals as (
    select
        session_id,
        period_no,
        unnest(total_models) as model,
        unnest(totals) as metrics
    from shutdowns
),

totals as (
    select
        session_id,
        period_no,
        model,
        -- [uncached input, cache read, cache write, output, calls]
        list_append(
            {{ copilot_counts(
                'metrics.usage.inputtokens', 'metrics.usage.cachereadtokens',
                'metrics.usage.cachewritetokens', 'metrics.usage.outputtokens'
            ) }},
            {{ token_count('metrics.requests.count') }}
        ) as figures
    from model_totals
    -- JSON allows a key twice.
    qualify row_number() over (partition by session_id, period_no, model order by figures desc) = 1
),

-- Each model's totals beside their growth since the shutdown before.
steps as (
    select
        coalesce(totals.session_id, earlier.session_id) as session_id,
        coalesce(totals.period_no, earlier.period_no + 1) as period_no,
        coalesce(totals.model, earlier.model) as model,
        totals.figures,
        [coalesce(totals.figures[i], 0) - coalesce(earlier.figures[i], 0) for i in range(1, 6)] -- noqa: RF02
            as growth
    from totals
    full join totals as earlier
        on totals.session_id = earlier.session_id
            and totals.period_no = earlier.period_no + 1
            and totals.model = earlier.model
),

last_runs as (
    select
        calls.session_id,
        calls.period_no,
        sum(calls.output_tokens) as output_tokens
    from calls
    inner join shutdowns
        on calls.session_id = shutdowns.session_id
            and calls.period_no = shutdowns.period_no
            and calls.run_no = shutdowns.run_no
    group by all
),

-- Totals run on across resumes in some releases and restart in others. A larger total alone proves nothing.
additions as (
    select
        steps.session_id,
        steps.period_no,
        steps.model,
        case
            when min(list_min(steps.growth)) over period >= 0
                and sum(steps.growth[4]) over period >= coalesce(last_runs.output_tokens, 0) then steps.growth
            else steps.figures
        end as figures
    from steps
    left join last_runs on steps.session_id = last_runs.session_id and steps.period_no = last_runs.period_no
    window period as (partition by steps.session_id, steps.period_no)
),

periods as (
    select
        additions.session_id,
        additions.period_no,
        min(shutdowns.run_no) as last_run_no,
        sum(additions.figures[4]) as output_tokens
    from additions
    inner join shutdowns
        on additions.session_id = shutdowns.session_id and additions.period_no = shutdowns.period_no
    group by all
),

-- The totals cover the last run, and earlier ones as far back as their output reaches.
covered_calls as (
    select calls.*
    from calls
    inner join periods on calls.session_id = periods.session_id and calls.period_no = periods.period_no
    where periods.output_tokens > 0
        and (
            calls.run_no = periods.last_run_no or coalesce(calls.output_from_here, 0) <= periods.output_tokens
        )
),

known as (
    select
        session_id,
        period_no,
        model,
        [sum(counts[1]), sum(counts[2]), sum(counts[3]), sum(counts[4]), count(*)] as figures
    from covered_calls
    where counts is not null
    group by all
),

unlogged as (
    select
        session_id,
        period_no,
        min(prompt_no) as first_prompt_no
    from covered_calls
    where counts is null
    group by all
),

remainders as (
    select
        shutdowns.session_id,
        shutdowns.family_id,
        shutdowns.event_key,
        shutdowns.written_at,
        additions.model,
        coalesce(unlogged.first_prompt_no <> shutdowns.prompt_no, true) as spans_turns,
        [greatest(additions.figures[i] - coalesce(known.figures[i], 0), 0) for i in range(1, 6)] -- noqa: RF02
            as rest
    from shutdowns
    inner join additions
        on shutdowns.session_id = additions.session_id and shutdowns.period_no = additions.period_no
    left join known
        on additions.session_id = known.session_id
            and additions.period_no = known.period_no
            and additions.model = known.model
    left join unlogged
        on shutdowns.session_id = unlogged.session_id and shutdowns.period_no = unlogged.period_no
    -- When a pruned session goes on, its last shutdown lands again, only to be subtracted from the next.
    where shutdowns.is_original and shutdowns.follows_gap is not true
),

-- A fork of a running session may be the only one to write totals.
uncovered_replies as (
    select calls.*
    from calls
    anti join covered_calls
        on calls.family_id = covered_calls.family_id and calls.event_key = covered_calls.event_key
    where calls.is_original and calls.counts is null
),

billed as (
    select
        session_id,
        family_id,
        event_key,
        case when is_compaction then 'compaction' else 'response' end as call_type,
        called_at,
        model,
        counts
    from logged_calls

    union all by name

    select
        session_id,
        family_id,
        event_key,
        row_number() over (partition by family_id, event_key order by model) - 1 as call_idx,
        written_at as called_at,
        model,
        rest as counts,
        true as is_aggregate,
        spans_turns,
        greatest(rest[5], 1) as call_count
    from remainders
    where list_max(rest[:4]) > 0

    union all by name

    select
        session_id,
        family_id,
        event_key,
        written_at as called_at,
        model,
        [0, 0, 0, output_tokens] as counts,
        output_tokens is not null as has_counts,
        output_tokens is not null as lacks_input
    from uncovered_replies
)

select
    * exclude (counts) replace (coalesce(call_idx, 0) as call_idx),
    counts[1] as input_tokens,
    counts[2] as cache_read_tokens,
    counts[3] as cache_write_tokens,
    counts[4] as output_tokens
from billed
