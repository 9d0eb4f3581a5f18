with tool_calls as (
    {{ fleet_facts(
        'tool_calls', key='tool_call_id', dated_by='called_at',
        best_first='is_error is null, format_version desc, is_error desc, duration_ms desc nulls last'
    ) }}
)

select
    cast(date_trunc('month', usage_date) as date) as month,
    team,
    coalesce(tool_name, 'unknown') as tool_name,
    count(distinct person) as people,
    count(*) as calls,
    count(is_error) as answered_calls,
    count(*) filter (where is_error) as failed_calls,
    cast(count(*) filter (where is_error) as double) / nullif(count(is_error), 0) as failure_rate,
    cast(sum(duration_ms) as bigint) as total_duration_ms,
    cast(sum(result_chars) as bigint) as total_result_chars,
    count(*) filter (where outcome in ('declined', 'interrupted')) as stopped_calls
from tool_calls
group by all
