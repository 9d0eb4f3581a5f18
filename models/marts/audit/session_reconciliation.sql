{{ config(materialized='tracked_view') }}

select
    sessions.session_id,
    sessions.project,
    sessions.title,
    cast({{ to_local('sessions.last_call_at') }} as date) as local_date,
    sessions.cost_usd,
    facts.client_cost_usd,
    facts.client_cost_usd - sessions.cost_usd as difference_usd
from {{ ref('session_costs') }} as sessions
left join {{ ref('int_session_facts') }} as facts on sessions.session_id = facts.root_session_id
