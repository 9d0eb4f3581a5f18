{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

with cases as (
    select * from {{ ref('int_call_savings') }}
    union all by name
    select * from {{ ref('int_item_savings') }}
),

totals as (
    select
        session_id,
        local_date,
        project,
        agent,
        advice,
        count(*) filter (where is_occurrence) as occurrences,
        sum(cost_usd) as cost_usd,
        sum(saving_usd) as saving_usd,
        max((saving_usd, ctx_session_id, seq, subject)) as largest
    from cases
    where {{ in_changed_sessions('session_id') }}
    group by all
)

select
    totals.* exclude (totals.largest),
    totals.largest[1] as largest_saving_usd,
    totals.largest[2] as ctx_session_id,
    totals.largest[3] as seq,
    totals.largest[4] as subject,
    advice.title,
    advice.counted,
    advice.is_upper_bound,
    advice.assumption,
    coalesce(advice.agent_actions[totals.agent], advice.action) as action
from totals
inner join {{ ref('int_advice') }} as advice on totals.advice = advice.advice
