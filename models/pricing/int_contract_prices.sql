with file_rows as (
    select
        place,
        row_no,
        model,
        input,
        output,
        cache_write_5m,
        cache_write_1h,
        cache_read,
        long_context_threshold,
        long_context_input,
        long_context_output,
        fast_multiplier,
        effective_date
    from {{ ref('stg_user_files') }}
    where file_name = 'prices.csv'
),

bare_rows as (
    select
        *,
        {{ bare_model_id('model') }} as bare_id,
        greatest(
            input, output, cache_write_5m, cache_write_1h, cache_read, long_context_input, long_context_output
        ) as highest_rate
    from file_rows
),

keyed_rows as (
    select
        bare_rows.*,
        coalesce(aliases.model, bare_rows.bare_id) as price_key,
        coalesce(bare_rows.effective_date, date '-infinity') as valid_from,
        min(bare_rows.row_no) over (partition by price_key, valid_from) as first_row_no
    from bare_rows
    left join {{ ref('model_aliases') }} as aliases on bare_rows.bare_id = aliases.alias
)

select * exclude (place, row_no, first_row_no, model, bare_id, effective_date, highest_rate)
from keyed_rows
where
    case
        when row_no > first_row_no
            then error(place || price_key || ' already has rates for that date in row ' || first_row_no)
        when contains(model, '*') then error(place || model || ' is a pattern; a rate needs one model id')
        when model like '%claude-%-fast%'
            then error(place || model || ' is the fast mode of a model; give that model a fast_multiplier')
        when highest_rate > 10000 or highest_rate > 0 and highest_rate < 0.001
            then error(place || cast(highest_rate as double) || ' is not in dollars per million tokens')
        when fast_multiplier not between 1 and 50
            then error(place || 'fast_multiplier is ' || cast(fast_multiplier as double) || '; write 1 to 50')
        else true
    end
