{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

-- Each call adds a stretch to the end of its context. The stretch begins with something whose size is known,
-- the start-up context or the previous reply, and the rest is shared among the messages that arrived.
with stretches as (
    select
        *,
        case
            when opens_context then context_tokens
            else greatest(context_tokens - previous_context_tokens, 0)
        end as added_tokens,
        case
            when not opens_context then least(previous_output_tokens, added_tokens)
            when call_idx = 1 or context_tokens > first_context_tokens then first_context_tokens
            -- The first call was a resumed one, so it says nothing of what a fresh context holds.
            else 0
        end as known_tokens
    from {{ ref('int_context_calls') }}
    where {{ in_changed_sessions('session_id') }}
),

tool_calls as (
    select * from {{ ref('ctx_tool_calls') }}
    where {{ in_changed_sessions() }}
),

-- A message that answers several tool calls is one arrival for each.
arrivals as (
    select
        entries.session_id as ctx_session_id,
        entries.seq,
        entries.entry_id,
        case
            when entries.entry_type = 'compact_summary' then 'summary'
            when entries.role = 'toolResult' then 'tool_result'
            when entries.role = 'assistant' then 'reply'
            else 'prompt'
        end as source,
        tool_calls.tool_use_id,
        [tool_calls.seq, tool_calls.call_idx] as tool_call_place,
        tool_calls.tool_name,
        tool_calls.tool_kind,
        tool_calls.mcp_server,
        tool_calls.target_path,
        left(tool_calls.command, 1000) as command,
        -- An image has no text, and still takes the growth if nothing else arrived.
        greatest(coalesce(tool_calls.result_chars, entries.text_chars), 1) as chars
    from {{ ref('int_entries') }} as entries
    left join tool_calls on entries.session_id = tool_calls.session_id and entries.seq = tool_calls.result_seq
    where
        {{ in_changed_sessions('entries.root_session_id') }}
        and entries.entry_type not in ('synthetic', 'usage')
        and (
            entries.agent = 'claude_code' and entries.trigger_source = 'subagent'
            and entries.parent_session_id is null
        ) is not true
),

-- Where one message holds several calls, what arrived before it went to the first.
receivers as (
    select * from stretches
    where previous_seq is distinct from seq
),

sent_arrivals as (
    select
        arrivals.*,
        receivers.call_idx
    from arrivals
    asof inner join receivers
        on arrivals.ctx_session_id = receivers.ctx_session_id and arrivals.seq <= receivers.seq
    where
        arrivals.seq < receivers.seq
        and (not receivers.opens_context or arrivals.seq >= receivers.compaction_seq)
),

-- What the client adds itself, such as a list of skills, is in no message. Copies of its line count once.
additions as (
    select distinct
        root_session_id,
        coalesce(subagent_id, '') as subagent_id,
        stated_at,
        added_chars
    from {{ ref('int_agent_facts') }}
    where {{ in_changed_sessions() }} and added_chars is not null
),

call_times as (
    select
        session_id,
        coalesce(subagent_id, '') as subagent_id,
        ctx_session_id,
        occurred_at,
        min(call_idx) as call_idx
    from stretches
    group by all
),

sent_additions as (
    select
        call_times.ctx_session_id,
        call_times.call_idx,
        sum(additions.added_chars) as chars
    from additions
    asof inner join call_times
        on additions.root_session_id = call_times.session_id
            and additions.subagent_id = call_times.subagent_id
            and additions.stated_at <= call_times.occurred_at
    group by all
),

pieces as (
    select
        ctx_session_id,
        call_idx,
        case when opens_context then seq else previous_seq end as seq,
        case when opens_context then entry_id else previous_entry_id end as entry_id,
        case when opens_context then 'startup' else 'reply' end as source,
        0 as chars
    from stretches
    union all by name
    select * from sent_arrivals
    union all by name
    -- The client's additions, or growth that nothing explains.
    select
        stretches.ctx_session_id,
        stretches.call_idx,
        stretches.seq,
        stretches.entry_id,
        case when stretches.compaction_seq = stretches.seq then 'summary' else 'other' end as source,
        coalesce(sent_additions.chars, 1) as chars
    from stretches
    left join sent_additions
        on stretches.ctx_session_id = sent_additions.ctx_session_id
            and stretches.call_idx = sent_additions.call_idx
    where
        sent_additions.chars is not null
        or not exists (
            select 1 from sent_arrivals as sent
            where sent.ctx_session_id = stretches.ctx_session_id and sent.call_idx = stretches.call_idx
        )
),

-- Rounding where each piece ends, and not its size, leaves no token over.
measured as (
    select
        pieces.*,
        stretches.session_id,
        stretches.agent,
        stretches.project,
        stretches.context_idx,
        stretches.tokens_per_place,
        stretches.context_tokens - stretches.added_tokens as older_tokens,
        stretches.added_tokens - stretches.known_tokens as shared_tokens,
        sum(pieces.chars) over so_far as chars_so_far,
        sum(pieces.chars) over stretch as stretch_chars,
        cast(round(shared_tokens * (chars_so_far / stretch_chars)) as bigint) as shared_so_far,
        cast(round(shared_tokens * ((chars_so_far - pieces.chars) / stretch_chars)) as bigint)
            as shared_before,
        stretches.known_tokens + shared_so_far as added_so_far,
        case when pieces.chars = 0 then stretches.known_tokens else shared_so_far - shared_before end
            as tokens
    from pieces
    inner join stretches
        on pieces.ctx_session_id = stretches.ctx_session_id and pieces.call_idx = stretches.call_idx
    window
        stretch as (partition by pieces.ctx_session_id, pieces.call_idx),
        so_far as (
            stretch order by pieces.chars > 0, pieces.seq, pieces.tool_call_place rows unbounded preceding
        )
)

select
    session_id,
    ctx_session_id,
    cast(row_number() over (partition by ctx_session_id order by call_idx, added_so_far) as integer)
        as item_idx,
    context_idx,
    call_idx,
    seq,
    entry_id,
    agent,
    project,
    source,
    tool_use_id,
    tool_name,
    tool_kind,
    mcp_server,
    target_path,
    left(command, 200) as command,
    {{ program_of('command') }} as program,
    tokens,
    (older_tokens + added_so_far) / tokens_per_place as end_place
from measured
where tokens > 0
