-- Every table that divides the bill or the tool calls must hold all of them, once.
with bills as (
    {%- for relation in ['billing_events', 'hourly_costs', 'session_costs', 'turn_costs'] %}
        select
            '{{ relation }}' as relation,
            [sum({{ 'call_count' if loop.first else 'calls' }}), sum(output_tokens), sum(cost_usd)] as amounts
        from {{ ref(relation) }}
        where {{ in_changed_sessions('session_id') }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

tool_calls as (
    select coalesce(sum(calls), 0) as calls from {{ ref('tool_usage') }}
    where {{ in_changed_sessions('session_id') }}
    union all
    select -count(*) as calls from {{ ref('ctx_tool_calls') }}
    where {{ in_changed_sessions() }}
)

select marts.relation || ' differs from billing_events' as problem
from bills as marts
inner join bills as bill on bill.relation = 'billing_events'
where marts.amounts is distinct from bill.amounts

union all

select 'tool_usage differs from ctx_tool_calls' as problem
from tool_calls
having sum(calls) <> 0
