{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    file_path,
    message_key,
    -- Two sessions can get the same words in the same millisecond.
    case when not is_fork_copy then concat(first_written_at, first_line_id) end as variant,
    case
        when kind = 'toolResult' then kind when kind in ('assistant', 'usage') then 'assistant' else 'user'
    end
        as role,
    case
        when is_mirror or repeats_replies then 'synthetic'
        when kind in ('user', 'assistant', 'toolResult') then 'message'
        when kind in ('compaction', 'branch_summary') then 'compact_summary'
        when kind = 'bashExecution' then 'shell'
        when kind = 'usage' then 'usage'
        else 'meta'
    end as entry_type,
    first_written_at as created_at,
    kind = 'user' as opens_stretch,
    line_trigger,
    is_fork_copy,
    is_reply,
    stop_reason is not null as is_final,
    output_tokens as version,
    stop_reason = 'aborted' as is_aborted,
    model,
    provider,
    has_counts is null as lacks_usage,
    cwd,
    clean_text,
    sender_display,
    sender_id_raw
from {{ ref('int_openclaw__steps') }}
