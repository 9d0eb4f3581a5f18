{{ config(materialized='ephemeral') }}

{%- set large_result = 5000 -%}
{%- set lean_startup = 25000 %}

with items as (
    select * from {{ ref('context_costs') }}
    where {{ in_changed_sessions('session_id') }} and cost_usd > 0
),

entries as not materialized (
    select * from {{ ref('int_entries') }}
    where {{ in_changed_sessions() }}
),

-- Growth that a result's text is too short to explain is something else, which trimming would not remove.
oversized_results as (
    select
        items.*,
        'oversized_result' as advice,
        concat_ws(' ', items.tool_name, coalesce(items.command, items.target_path)) as subject,
        (least(items.tokens, entries.text_chars / 2) - {{ large_result }}) / items.tokens as avoidable_share
    from items
    inner join entries on items.ctx_session_id = entries.session_id and items.seq = entries.seq
    where items.source = 'tool_result' and entries.text_chars > 0 and avoidable_share > 0
),

file_calls as (
    select
        session_id,
        result_seq,
        tool_use_id,
        tool_kind,
        target_path,
        count(case when tool_kind <> 'read' then 1 end) over (
            partition by session_id, target_path order by seq, call_idx
        ) as file_version
    from {{ ref('ctx_tool_calls') }}
    where
        {{ in_changed_sessions() }}
        and tool_kind in ('read', 'edit', 'write')
        and outcome = 'ok'
        and target_path is not null
),

-- Comparing the texts tells another part of a file, or a change made in a shell, from a true repeat.
repeats as (
    select
        sized.ctx_session_id,
        sized.item_idx
    from file_calls
    inner join {{ ref('int_context_items') }} as sized
        on file_calls.session_id = sized.ctx_session_id
            and file_calls.result_seq = sized.seq
            and file_calls.tool_use_id = sized.tool_use_id
    inner join entries on sized.ctx_session_id = entries.session_id and sized.seq = entries.seq
    where {{ in_changed_sessions('sized.session_id') }} and file_calls.tool_kind = 'read'
    qualify
        row_number() over (
            partition by
                sized.ctx_session_id, sized.context_idx, file_calls.target_path, file_calls.file_version,
                hash(entries.content_text)
            order by sized.item_idx
        ) > 1
        -- Two images have the same text, which is none.
        and entries.text_chars > 0
),

repeated_reads as (
    select
        items.*,
        'repeated_read' as advice,
        items.target_path as subject,
        1 as avoidable_share
    from items
    semi join repeats on items.ctx_session_id = repeats.ctx_session_id and items.item_idx = repeats.item_idx
),

-- A fork's first call holds the history that it copied, which no setting would have removed.
forks as (
    select holder_session_id as session_id
    from {{ ref('int_credited_lines') }}
    where {{ in_changed_sessions('holder_session_id') }} and holder_session_id <> root_session_id
),

-- The first prompt is not measured on its own, so it is taken at four characters a token.
first_prompts as (
    select
        items.ctx_session_id,
        sum(entries.text_chars) / 4 as tokens,
        bool_or(entries.role <> 'user' or entries.entry_type = 'compact_summary') as has_history
    from items
    inner join entries on items.ctx_session_id = entries.session_id and items.seq > entries.seq
    where items.item_idx = 1 and items.is_first_day and items.ctx_session_id = items.session_id
    group by items.ctx_session_id
),

startups as (
    select
        items.*,
        'startup_context' as advice,
        1 - ({{ lean_startup }} + coalesce(first_prompts.tokens, 0)) / items.tokens as avoidable_share
    from items
    inner join first_prompts on items.ctx_session_id = first_prompts.ctx_session_id
    anti join forks on items.session_id = forks.session_id
    where items.source = 'startup' and not first_prompts.has_history and avoidable_share > 0
),

savings as (
    select * from oversized_results
    union all by name
    select * from repeated_reads
    union all by name
    select * from startups
)

select
    session_id,
    local_date,
    project,
    agent,
    advice,
    ctx_session_id,
    seq,
    subject,
    is_first_day as is_occurrence,
    cast(cost_usd as decimal(30, 9)) as cost_usd,
    cast(cost_usd * avoidable_share as decimal(30, 9)) as saving_usd
from savings
