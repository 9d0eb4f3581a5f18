{{ config(materialized='tracked_view') }}

with long_turns as (
    select * replace (to_json(user_text) as user_text)
    from {{ ref('int_turns') }}
    where contains(user_text, {{ long_value_mark() }})
),

whole_turns as (
    {{ with_whole_values('long_turns', 'user_text') }}
)

select * exclude (entry_id) from {{ ref('int_turns') }}
where not contains(coalesce(user_text, ''), {{ long_value_mark() }})
union all by name
select * exclude (entry_id) replace (user_text ->> '$' as user_text) from whole_turns
