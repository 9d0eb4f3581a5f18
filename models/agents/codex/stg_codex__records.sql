{{ config(materialized='tracked_view', meta={'refresh': 'new_lines'}) }}

-- The first releases wrote no envelope. Their lines get one, so that there is one shape to read.
with records as (
    select
        entry_id,
        file_path,
        line_no,
        line_type,
        payload,
        line_type is null or line_type in (
            'message', 'reasoning', 'function_call', 'function_call_output', 'local_shell_call',
            'custom_tool_call', 'custom_tool_call_output', 'web_search_call'
        ) as is_bare
    from {{ ref('stg_archive__records') }}
    where file_format = 'codex' and reject_reason is null
)

select
    entry_id,
    file_path,
    line_no,
    is_bare,
    case when is_bare and line_type is not null then 'response_item' else line_type end as line_type,
    case when is_bare then '{"payload":' || payload || '}' else payload::varchar end as payload
from records
