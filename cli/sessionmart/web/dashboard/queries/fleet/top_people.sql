select
    owner as item,
    month as day,
    team as scope,
    owner as label,
    active_days,
    cost_usd
from fleet_chargeback
