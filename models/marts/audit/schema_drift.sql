{{ config(materialized='tracked_view') }}

select
    unknown_kind as kind,
    unknown_type as type_name,
    count(distinct entry_id) as occurrences,
    min(entry_id) as example_entry_id,
    agent
from {{ ref('int_agent_lines') }}
where unknown_type is not null
group by all
