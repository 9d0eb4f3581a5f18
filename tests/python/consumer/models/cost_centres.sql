select
    entries.cost_centre,
    sum(events.cost_usd) as cost_usd,
    count(distinct turns.user_text) as prompts
from {{ ref('sessionmart', 'billing_events') }} as events
inner join {{ ref('entries') }} as entries on events.project = entries.project
left join {{ ref('sessionmart', 'ctx_turns') }} as turns
    on events.session_id = turns.session_id and events.turn_idx = turns.turn_idx
group by entries.cost_centre
