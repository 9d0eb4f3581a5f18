{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'thread_id'}) }}

-- Which lines stand for an API call. A call's copies stay, under the same key, and the core counts them once.
with timeline as (
    select * from {{ ref('int_codex__timeline') }}
    where kind in ('record', 'count', 'abort') and {{ in_linked_sessions('thread_id') }}
),

lines as (
    select
        timeline.entry_id,
        timeline.pass_id,
        timeline.thread_id,
        timeline.family_id,
        timeline.kind,
        timeline.written_at,
        timeline.turn_id,
        timeline.turn_uuid,
        timeline.inherits_totals,
        parsed.named_thread_id,
        parsed.response_id,
        parsed.context_window,
        parsed.total_usage is not null as has_total,
        -- Both are [input, cache read, cache write, output]. The input includes the cache.
        {{ codex_counts('parsed.usage') }} as counts,
        {{ codex_counts('parsed.total_usage') }} as totals,
        -- A migration adds the count of cache writes, as 0, so the key is built from the numbers.
        array_to_string(totals || counts, ',') as pair
    from timeline
    inner join {{ ref('stg_codex__lines') }} as parsed on timeline.entry_id = parsed.entry_id
),

-- A record is one call. A relay may use a response id again, so the counts are part of the key.
records as (
    select
        *,
        concat_ws(' ', coalesce(named_thread_id, thread_id), coalesce(response_id, written_at::varchar), pair)
            as call_key
    from lines
    where kind = 'record'
),

-- A count with neither input nor output is an estimate of the context's size.
counts as (
    select
        *,
        row_number() over (partition by pass_id, pair order by entry_id) as sighting_no
    from lines
    where kind = 'count' and (counts[1] > 0 or counts[4] > 0)
),

-- The client repeats its last count, also in later turns and in the file that follows a revert.
first_sightings as (
    select
        thread_id,
        pair,
        min(written_at) as seen_at,
        arg_min_null(turn_uuid, (written_at, sighting_no, turn_uuid)) as turn_uuid
    from counts
    group by thread_id, pair
),

ancestors as (
    select
        thread_id,
        started_at,
        unnest(ancestor_ids) as ancestor_id
    from {{ ref('int_codex__threads') }}
    where {{ in_linked_sessions('thread_id') }}
),

-- A fork that links to its history may open by repeating an ancestor's count. In the same turn it is a copy.
inherited_repeats as (
    select
        own.thread_id,
        own.pair
    from first_sightings as own
    inner join ancestors on own.thread_id = ancestors.thread_id
    semi join first_sightings as theirs
        on ancestors.ancestor_id = theirs.thread_id
            and own.pair = theirs.pair
            and ancestors.started_at >= theirs.seen_at
            and own.turn_uuid is distinct from theirs.turn_uuid
),

new_counts as (
    select
        counts.*,
        -- Sibling threads can make equal calls, so the pair alone is too weak a key.
        concat_ws(' ', coalesce(counts.turn_uuid, counts.family_id), counts.pair) as call_key
    from counts
    semi join first_sightings
        on counts.thread_id = first_sightings.thread_id
            and counts.pair = first_sightings.pair
            and counts.turn_uuid is not distinct from first_sightings.turn_uuid
    anti join inherited_repeats
        on counts.thread_id = inherited_repeats.thread_id and counts.pair = inherited_repeats.pair
    where counts.sighting_no = 1
),

aborts as (
    select * from lines
    where kind = 'abort'
),

new_totals as (
    select * from lines
    where has_total and pass_id in (select aborts.pass_id from aborts)
    qualify row_number() over (partition by pass_id, totals order by entry_id) = 1
),

-- A first total follows zero, unless it is inherited.
total_steps as (
    select
        pass_id,
        entry_id,
        pair,
        counts,
        totals,
        context_window,
        lag(totals, 1, case when not inherits_totals then [0, 0, 0, 0] end) over in_pass as previous_totals,
        lag(entry_id, 1, 0) over in_pass as previous_entry_id
    from new_totals
    window in_pass as (partition by pass_id order by entry_id)
),

-- An interrupt can swallow a count. The next total then grows by more than its own call.
swallowed_counts as (
    select
        aborts.* exclude (aborts.counts),
        [steps.totals[i] - steps.previous_totals[i] - steps.counts[i] for i in range(1, 5)] -- noqa: RF02
            as counts,
        steps.context_window as next_context_window,
        concat_ws(' ', coalesce(aborts.turn_uuid, aborts.family_id), 'before', steps.pair) as call_key
    from total_steps as steps
    asof inner join aborts on steps.pass_id = aborts.pass_id and steps.entry_id > aborts.entry_id
    where aborts.entry_id > steps.previous_entry_id
),

unrecorded as (
    select * from new_counts
    union all by name
    select * from swallowed_counts
    where list_min(counts) >= 0 and (counts[1] > 0 or counts[4] > 0) and counts[1] <= next_context_window
),

calls as (
    select * from records
    union all by name
    -- A turn's records and counts describe the same calls, in whichever files they are.
    select unrecorded.* from unrecorded
    anti join records on unrecorded.family_id = records.family_id and unrecorded.turn_id = records.turn_id
)

select
    entry_id,
    thread_id,
    call_key,
    greatest(counts[1] - counts[2] - counts[3], 0) as input_tokens,
    counts[2] as cache_read_tokens,
    counts[3] as cache_write_tokens,
    counts[4] as output_tokens
from calls
