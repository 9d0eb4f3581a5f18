{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'session_id'}) }}

-- The calls that were logged one by one. Each is billed on its reply, if that is known.
with events as (
    select * from {{ ref('int_copilot__events') }}
    where is_original and kind in ('reply', 'record', 'compaction', 'stored_call')
        and {{ in_linked_sessions('session_id') }}
),

-- Some providers use a call's id again, so the nth record with an id belongs to the nth reply with it.
numbered as (
    select
        *,
        row_number() over (partition by family_id, kind, api_call_id order by written_at, entry_id) as id_no,
        row_number() over (partition by family_id, kind = 'stored_call', counts order by written_at, entry_id)
            as counts_no
    from events
),

replies as (
    select * from numbered
    where kind = 'reply'
),

recorded as (
    select
        records.*,
        replies.event_key as reply_key
    from numbered as records
    left join replies
        on records.family_id = replies.family_id
            and records.api_call_id = replies.api_call_id
            and records.id_no = replies.id_no
    where records.kind in ('record', 'compaction') and records.counts is not null
),

-- A row of the store shares no id with the events, and its time differs a little. Its counts are the same.
only_stored as (
    select numbered.* from numbered
    anti join recorded
        on numbered.family_id = recorded.family_id
            and numbered.counts = recorded.counts
            and numbered.counts_no = recorded.counts_no
    where numbered.kind = 'stored_call'
),

-- Such a row's reply has the same output, and was written at about the same time.
candidates as (
    select
        family_id,
        kind,
        event_key,
        written_at,
        entry_id,
        counts[4] as output_tokens
    from only_stored
    where not is_compaction
    union all
    select
        replies.family_id,
        replies.kind,
        replies.event_key,
        replies.written_at,
        replies.entry_id,
        replies.output_tokens
    from replies
    anti join recorded on replies.family_id = recorded.family_id and replies.event_key = recorded.reply_key
    where replies.output_tokens is not null
),

pauses as (
    select
        *,
        date_diff('second', lag(written_at) over same_output, written_at) > 300 as follows_pause
    from candidates
    window same_output as (partition by family_id, output_tokens order by written_at, entry_id)
),

bursts as (
    select
        *,
        count(case when follows_pause then 1 end) over (
            partition by family_id, output_tokens order by written_at, entry_id
        ) as burst_no
    from pauses
),

-- Within a burst, the nth row belongs to the nth reply.
places as (
    select
        *,
        row_number()
            over (partition by family_id, output_tokens, burst_no, kind order by written_at, entry_id)
            as place
    from bursts
),

matches as (
    select
        family_id,
        min(event_key) filter (where kind = 'stored_call') as event_key,
        min(event_key) filter (where kind = 'reply') as reply_key
    from places
    group by family_id, output_tokens, burst_no, place
),

calls as (
    select * from recorded
    union all by name
    select
        only_stored.*,
        matches.reply_key
    from only_stored
    left join
        matches
        on only_stored.family_id = matches.family_id and only_stored.event_key = matches.event_key
)

select
    session_id,
    family_id,
    coalesce(reply_key, event_key) as event_key,
    is_compaction,
    written_at as called_at,
    model,
    counts
from calls
