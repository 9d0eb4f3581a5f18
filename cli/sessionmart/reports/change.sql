-- Why did this period cost more or less than the one before?
-- table: step, was as Before, became as After, change_usd
with costs as (
    select * from daily_costs
    where cost_usd is not null and in_project(project) and in_agent(agent) and in_model(model)
),

clock as (
    select local_today() as today
),

latest as (
    select
        clock.today,
        max(costs.local_date) filter (where costs.local_date <= clock.today) as latest_date
    from costs, clock
    group by clock.today
),

-- Whole months are compared with whole months, and any other period with as many days.
periods as (
    select
        coalesce(until_day(), case when since_day() is null then latest_date end, today) as last_date,
        coalesce(since_day(), last_date - 6) as first_date,
        case
            when day(first_date) = 1 and last_date = last_day(last_date)
                then cast(first_date - to_months(date_diff('month', first_date, last_date) + 1) as date)
            else first_date - cast(last_date - first_date + 1 as integer)
        end as previous_first_date
    from latest
),

spend as (
    select
        costs.*,
        costs.local_date >= periods.first_date as is_new,
        case when costs.model <> '(web search)' then costs.calls - costs.unpriced_calls end as model_calls
    from costs
    inner join periods on costs.local_date between periods.previous_first_date and periods.last_date
),

totals as (
    select
        coalesce(sum(model_calls) filter (where not is_new), 0) as old_calls,
        coalesce(sum(model_calls) filter (where is_new), 0) as new_calls,
        coalesce(sum(web_search_cost_usd) filter (where not is_new), 0) as old_fees,
        coalesce(sum(web_search_cost_usd) filter (where is_new), 0) as new_fees,
        coalesce(sum(cost_usd) filter (where not is_new), 0) as old_cost,
        coalesce(sum(cost_usd) filter (where is_new), 0) as new_cost
    from spend
    having count(*) > 0
),

tokens as (
    select
        is_new,
        price_key,
        unnest(['input', 'cache_write', 'cache_read', 'output']) as class,
        unnest([input_tokens, cache_write_tokens, cache_read_tokens, output_tokens]) as tokens,
        unnest([input_cost_usd, cache_write_cost_usd, cache_read_cost_usd, output_cost_usd]) as cost
    from spend
),

models as (
    select
        class,
        price_key,
        coalesce(sum(tokens) filter (where not is_new), 0) as old_tokens,
        coalesce(sum(tokens) filter (where is_new), 0) as new_tokens,
        sum(cost) filter (where not is_new) as old_cost,
        -- A model that is new has no old price to differ from.
        coalesce(new_tokens * old_cost / nullif(old_tokens, 0), sum(cost) filter (where is_new))
            as cost_at_old_prices
    from tokens
    group by all
),

classes as (
    select
        class,
        class <> 'output' as is_context,
        sum(old_tokens) as old_tokens,
        sum(new_tokens) as new_tokens,
        sum(old_cost) as old_cost,
        sum(cost_at_old_prices) as cost_at_old_prices,
        coalesce(sum(new_tokens) * sum(old_cost) / nullif(sum(old_tokens), 0), sum(cost_at_old_prices))
            as cost_at_old_mix
    from models
    group by all
),

parts as (
    select
        sum(old_tokens) filter (where is_context) as old_context,
        sum(new_tokens) filter (where is_context) as new_context,
        sum(old_tokens) filter (where class = 'cache_read') as old_reads,
        sum(new_tokens) filter (where class = 'cache_read') as new_reads,
        sum(old_tokens) filter (where not is_context) as old_output,
        sum(new_tokens) filter (where not is_context) as new_output,
        coalesce(sum(old_cost) filter (where is_context), 0) as old_context_cost,
        coalesce(sum(old_cost) filter (where not is_context), 0) as old_output_cost,
        coalesce(sum(cost_at_old_mix) filter (where is_context), 0) as context_cost_at_old_mix,
        coalesce(sum(cost_at_old_mix), 0) as cost_at_old_mix,
        coalesce(sum(cost_at_old_prices), 0) as cost_at_old_prices
    from classes
),

facts as (
    select
        totals.*,
        parts.*,
        periods.*
    from totals, parts, periods
),

-- Each step takes one more thing from the new period, and gives the cost of the tokens up to there.
steps as (
    select
        *,
        unnest(range(1, 7)) as step_number,
        unnest(['calls', 'context per call', 'cache hits', 'output per call', 'model mix', 'prices']) as step,
        unnest([
            (old_cost - old_fees) * new_calls / old_calls,
            old_context_cost * new_context / old_context + old_output_cost * new_calls / old_calls,
            context_cost_at_old_mix + old_output_cost * new_calls / old_calls,
            cost_at_old_mix,
            cost_at_old_prices
        ]) as token_cost,
        unnest(['{:,.0f}', '{:,.0f}', '{:.1f}%', '{:,.0f}']) as pattern,
        unnest([old_calls, old_context / old_calls, 100 * old_reads / old_context, old_output / old_calls])
            as old_value,
        unnest([new_calls, new_context / new_calls, 100 * new_reads / new_context, new_output / new_calls])
            as new_value
    from facts
),

-- The last step ends on the real cost. So does the first, when there were no calls before to compare with.
running as (
    select
        step_number,
        step,
        case when isfinite(old_value) then format(pattern, old_value) end as was,
        case when isfinite(new_value) then format(pattern, new_value) end as became,
        old_fees + case
            when old_calls > 0 and isfinite(token_cost) then cast(token_cost as decimal(35, 9))
            else new_cost - new_fees
        end as running_cost_usd
    from steps
    union all
    select
        7 as step_number,
        'web searches' as step,
        format('${:,.2f}', cast(old_fees as double)) as was,
        format('${:,.2f}', cast(new_fees as double)) as became,
        new_cost as running_cost_usd
    from facts
    where old_fees <> new_fees
)

select
    running.step,
    running.was,
    running.became,
    running.running_cost_usd
    - lag(running.running_cost_usd, 1, facts.old_cost) over (order by running.step_number) as change_usd,
    facts.old_cost as previous_cost_usd,
    facts.new_cost as period_cost_usd,
    facts.previous_first_date,
    facts.first_date,
    facts.last_date
from running, facts
order by running.step_number;

-- notes:
select distinct
    format(
        '{} to {} cost ${:,.2f}, after ${:,.2f} for {} to {}.',
        first_date, last_date, cast(period_cost_usd as double), cast(previous_cost_usd as double),
        previous_first_date, first_date - 1
    )
from report
union all
select 'Prices include fast mode, long-context rates and the lifetime of cache writes.'
