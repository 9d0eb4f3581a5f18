{{ config(enabled=fleet_folder() != '') }}

with totals as (
    {%- for mart in ['fleet_daily_costs', 'fleet_chargeback', 'fleet_budgets', 'fleet_team_activity'] %}
        select
            '{{ mart }}' as mart,
            coalesce(sum(cost_usd), 0) as cost_usd
        from {{ ref(mart) }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select totals.*
from totals
where totals.cost_usd <> (select coalesce(sum(events.cost_usd), 0) from {{ ref('fleet_events') }} as events)
