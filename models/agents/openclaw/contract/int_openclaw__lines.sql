{{ config(materialized='tracked_view') }}

select
    entry_id,
    root_session_id as session_id,
    written_at,
    case
        when
            line_type not in (
                'session', 'message', 'model_change', 'thinking_level_change', 'compaction', 'branch_summary',
                'custom',
                'custom_message',
                'label',
                'session_info',
                'reset',
                'leaf',
                'archive_marker',
                'usage'
            )
            then line_type
    end as unknown_type
from {{ ref('stg_openclaw__placed') }}

union all by name

select distinct
    entry_id,
    session_id,
    cli_session_id as linked_session_id
from {{ ref('stg_openclaw__session_keys') }}
