{{ config(materialized='tracked_view') }}

-- Older clients wrote a conversation's title into the file of a later session.
with titled_sessions as (
    select distinct
        titles.entry_id,
        leaves.root_session_id
    from {{ ref('stg_claude_code__parsed') }} as titles
    left join {{ ref('stg_claude_code__parsed') }} as leaves on titles.titled_uuid = leaves.uuid
    where titles.titled_uuid is not null
)

select
    entry_id,
    root_session_id as session_id,
    continued_in_session_id as linked_session_id,
    written_at,
    case
        when not list_contains({{ line_types_with_tables() }}, coalesce(entry_type, '')) then 'line'
        when unknown_block_type is not null then entry_type || '_block'
        when not list_contains({{ attachment_types_with_columns() }}, attachment_type) then 'attachment'
    end as unknown_kind,
    case
        when unknown_kind is not null then coalesce(unknown_block_type, attachment_type, entry_type, '(none)')
    end as unknown_type
from {{ ref('stg_claude_code__parsed') }}
where titled_uuid is null
union all by name
select
    entry_id,
    root_session_id as session_id
from titled_sessions
union all by name
select
    entry_id,
    root_session_id as session_id
from {{ ref('int_claude_code__side_facts') }}
