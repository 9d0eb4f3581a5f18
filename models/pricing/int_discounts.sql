with file_rows as (
    select
        place,
        row_no,
        model,
        discount_percent,
        effective_date
    from {{ ref('stg_user_files') }}
    where file_name = 'discounts.csv'
),

patterns as (
    select
        *,
        place || model as subject,
        {{ bare_model_id('model') }} as pattern,
        coalesce(effective_date, date '-infinity') as valid_from,
        min(row_no) over (partition by pattern, valid_from) as first_row_no
    from file_rows
),

listed as (
    select distinct price_key as model from {{ ref('int_list_prices') }}
)

select
    listed.model as price_key,
    patterns.valid_from,
    -- Of several rows that cover a model, the one that names it most closely counts.
    (not contains(patterns.pattern, '*'), length(patterns.pattern)) as closeness,
    patterns.row_no,
    1 - patterns.discount_percent * 0.01 as share_paid
from patterns
left join listed on listed.model like replace(patterns.pattern, '*', '%')
where
    case
        when patterns.row_no > patterns.first_row_no
            then error(patterns.subject || ' already has a discount in row ' || patterns.first_row_no)
        when patterns.model like '%/*' then error(patterns.subject || ' names a gateway, not models')
        when listed.model is null then error(patterns.subject || ' matches no model with a list price')
        else true
    end
