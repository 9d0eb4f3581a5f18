{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id,
    tool_use_id,
    case
        when is_error is not true then 'ok'
        when regexp_matches(
                failure_text, '((Command|Operation) aborted|Skipped due to queued user message\.?)\s*$'
            )
            then 'interrupted'
        else 'error'
    end as outcome
from {{ ref('int_openclaw__steps') }}
where kind = 'toolResult'
