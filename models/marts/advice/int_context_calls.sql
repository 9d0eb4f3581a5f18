{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with responses as (
    select
        event_id,
        session_id,
        ctx_session_id,
        seq,
        entry_id,
        agent,
        subagent_id,
        occurred_at,
        project,
        context_tokens,
        cast(row_number() over conversation as integer) as call_idx,
        first(context_tokens) over conversation as first_context_tokens,
        lag(seq) over conversation as previous_seq,
        lag(entry_id) over conversation as previous_entry_id,
        lag(context_tokens) over conversation as previous_context_tokens,
        lag(output_tokens) over conversation as previous_output_tokens
    from {{ ref('billing_events') }}
    where
        {{ in_changed_sessions('session_id') }}
        and call_type = 'response'
        and seq is not null
        and context_tokens > 0
        and not (is_aggregate or lacks_input)
        -- Old clients mix several subagents into the session's own file, where none can be followed.
        and (agent = 'claude_code' and trigger_source = 'subagent' and subagent_id is null) is not true
    window conversation as (partition by ctx_session_id order by seq, context_tokens, event_id)
),

compactions as (
    select
        session_id as ctx_session_id,
        seq
    from {{ ref('int_entries') }}
    where {{ in_changed_sessions() }} and entry_type = 'compact_summary'
    union all
    select
        ctx_session_id,
        seq
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }} and call_type in ('compaction', 'summary')
),

changes as (
    select
        responses.*,
        case when compactions.seq > responses.previous_seq then compactions.seq end as compaction_seq,
        responses.previous_seq is null
        or compaction_seq is not null
        or responses.context_tokens < responses.previous_context_tokens / 2 as is_restart,
        -- Logarithms, so that a running sum multiplies; decimals, so that it does so exactly.
        case
            when is_restart or responses.context_tokens >= responses.previous_context_tokens then 0
            else cast(log10(responses.previous_context_tokens / responses.context_tokens) as decimal(18, 15))
        end as shrinkage
    from responses
    asof left join compactions
        on responses.ctx_session_id = compactions.ctx_session_id and responses.seq >= compactions.seq
),

shrunk as (
    select
        *,
        sum(shrinkage) over so_far as total_shrinkage,
        -- Starting afresh at each thousandfold also keeps places within what a double can tell apart.
        is_restart or floor(total_shrinkage / 3) > floor((total_shrinkage - shrinkage) / 3) as opens_context
    from changes
    window so_far as (partition by ctx_session_id order by call_idx rows unbounded preceding)
)

select
    * exclude (is_restart, shrinkage, total_shrinkage),
    cast(count(case when opens_context then 1 end) over so_far as integer) as context_idx,
    pow(10, -cast(total_shrinkage % 3 as double)) as tokens_per_place
from shrunk
window so_far as (partition by ctx_session_id order by call_idx rows unbounded preceding)
