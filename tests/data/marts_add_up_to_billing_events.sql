{{ config(tags=['whole_build']) }}

-- Every view that divides the bill must hold all of it, once; and the bridge's steps must lead to it.
-- A refresh checks the tables under these views instead: see stored_marts_add_up.
{%- set marts = [
    'attribution_costs', 'block_costs', 'branch_costs', 'cost_reconciliation', 'daily_cost_reconciliation',
    'daily_costs', 'hourly_activity', 'session_daily_costs'
] %}

with totals as (
    {%- for relation in ['billing_events'] + marts %}
        select
            '{{ relation }}' as relation,
            {{ 'sum(call_count)' if loop.first else 'sum(calls)' }} as calls,
            sum(output_tokens) as output_tokens,
            sum(cost_usd) as cost_usd
        from {{ ref(relation) }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

amounts as (
    select
        relation,
        [coalesce(calls, 0), coalesce(output_tokens, 0), coalesce(cost_usd, 0)] as amount
    from totals
)

select marts.relation || ' differs from billing_events' as problem
from amounts as marts
inner join amounts as bill on bill.relation = 'billing_events'
where marts.amount <> bill.amount

union all

select concat('the bridge does not close on ', local_date, ' in ', project) as problem
from {{ ref('daily_cost_reconciliation') }}
where
    {%- for unit in ['calls', 'output_tokens', 'cost_usd'] %}
        {{ 'or' if not loop.first }} {{ unit }} <> naive_{{ unit }} - repeat_{{ unit }} - copy_{{ unit }}
        + progress_only_{{ unit }} + side_call_{{ unit }} + web_search_{{ unit }}
    {%- endfor %}
