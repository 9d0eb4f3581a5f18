{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}

-- The steps come from the lines and the bill from billing_events, so one can be tested against the other.
with response_lines as (
    select
        credited.root_session_id as session_id,
        cast({{ to_local('messages.created_at') }} as date) as local_date,
        messages.project,
        not credited.is_best_in_file as is_repeat,
        credited.is_best_in_file and not credited.is_counted as is_copy,
        calls.call_count,
        calls.output_tokens,
        coalesce(calls.cost_usd, 0) as cost_usd
    from {{ ref('int_credited_lines') }} as credited
    inner join {{ ref('int_priced_calls') }} as calls
        on credited.entry_id = calls.entry_id and credited.part_idx = calls.part_idx
    inner join {{ ref('int_messages') }} as messages on credited.message_key = messages.message_key
    where
        {{ in_changed_sessions('credited.root_session_id') }}
        and {{ in_changed_sessions('messages.root_session_id') }}
        and calls.call_type = 'response'
        and not credited.is_nested
),

events as (
    select
        *,
        case
            when call_type = 'web_search' then 'web_search'
            when call_type <> 'response' then 'side_call'
            when is_progress_only then 'progress_only'
        end as addition
    from {{ ref('billing_events') }}
    where {{ in_changed_sessions('session_id') }}
),

{%- set additions = ['progress_only', 'side_call', 'web_search'] %}

parts as (
    select
        session_id,
        local_date,
        project,
        sum(call_count) as naive_calls,
        sum(output_tokens) as naive_output_tokens,
        sum(cost_usd) as naive_cost_usd,
        sum(call_count) filter (where is_repeat) as repeat_calls,
        sum(output_tokens) filter (where is_repeat) as repeat_output_tokens,
        sum(cost_usd) filter (where is_repeat) as repeat_cost_usd,
        sum(call_count) filter (where is_copy) as copy_calls,
        sum(output_tokens) filter (where is_copy) as copy_output_tokens,
        sum(cost_usd) filter (where is_copy) as copy_cost_usd
    from response_lines
    group by all

    union all by name

    select
        session_id,
        local_date,
        project,
        {%- for step in additions %}
            sum(call_count) filter (where addition = '{{ step }}') as {{ step }}_calls,
            sum(output_tokens) filter (where addition = '{{ step }}') as {{ step }}_output_tokens,
            sum(cost_usd) filter (where addition = '{{ step }}') as {{ step }}_cost_usd,
        {%- endfor %}
        sum(call_count) as calls,
        sum(output_tokens) as output_tokens,
        sum(cost_usd) as cost_usd,
        sum(call_count) filter (where cost_usd is null) as unpriced_calls,
        sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens)
        filter (where cost_usd is null) as unpriced_tokens,
        count(*) filter (where is_unfinished) as unfinished_responses
    from events
    group by all

    union all by name

    select
        session_id,
        local_date,
        project,
        sum(occurrences) as unpriced_searches
    from {{ ref('int_session_findings') }}
    where finding = 'unpriced search' and {{ in_changed_sessions('session_id') }}
    group by all
)

select
    session_id,
    local_date,
    project,
    coalesce(sum(columns('cost_usd$')), 0),
    cast(coalesce(sum(columns('(calls|tokens|responses|searches)$')), 0) as bigint)
from parts
group by session_id, local_date, project
