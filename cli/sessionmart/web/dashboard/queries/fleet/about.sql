select
    min(usage_date) as first_day,
    max(usage_date) as last_day
from fleet_daily_costs
