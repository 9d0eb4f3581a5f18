{{ config(materialized='tracked_view') }}

with recursive links as materialized (
    select distinct
        unnest([session_id, linked_session_id]) as session_id,
        unnest([linked_session_id, session_id]) as other_session_id
    from {{ ref('int_agent_lines') }}
    where linked_session_id is not null and session_id is not null
),

reached as (
    select coalesce(session_id, linked_session_id) as session_id
    from {{ ref('int_agent_lines') }}
    where entry_id > coalesce(getvariable('sessionmart_since'), 0)
        and coalesce(session_id, linked_session_id) is not null
    union
    select links.other_session_id as session_id
    from reached
    inner join links on reached.session_id = links.session_id
)

select session_id from reached
