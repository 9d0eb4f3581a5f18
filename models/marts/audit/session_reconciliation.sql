-- The client's figure is cumulative, so the last one is its total.
with client_totals as (
    select
        session_id,
        max_by(total_cost_usd, entry_id) as client_cost_usd
    from {{ ref('cost_state_entries') }}
    where isfinite(total_cost_usd)
    group by session_id
)

select
    sessions.session_id,
    sessions.project,
    sessions.title,
    cast({{ to_local('sessions.last_call_at') }} as date) as local_date,
    sessions.cost_usd,
    client_totals.client_cost_usd,
    client_totals.client_cost_usd - sessions.cost_usd as difference_usd
from {{ ref('session_costs') }} as sessions
left join client_totals on sessions.session_id = client_totals.session_id
