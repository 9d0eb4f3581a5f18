{{ config(materialized='tracked_view') }}

with rejected_files as (
    select
        file_path,
        count(*) as occurrences
    from {{ ref('stg_archive__records') }}
    where reject_reason is not null
    group by file_path
),

-- A rejected line has no readable time or folder, so it takes those of its file.
rejected as (
    select
        cast({{ to_local('coalesce(max(sessions.ended_at), max(files.mtime))') }} as date) as local_date,
        coalesce(min(sessions.project), 'unknown') as project,
        'rejected line' as finding,
        rejected_files.file_path as subject,
        rejected_files.occurrences
    from rejected_files
    left join {{ ref('stg_archive__files') }} as files on rejected_files.file_path = files.file_path
    left join {{ ref('int_sessions') }} as sessions on rejected_files.file_path = sessions.file_path
    group by rejected_files.file_path, rejected_files.occurrences
),

-- A rate may have changed since, and a model may be missing.
late_calls as (
    select
        costs.local_date,
        costs.project,
        'old price list' as finding,
        'calls after ' || price_list.as_of || ', the date of the prices' as subject,
        costs.calls as occurrences
    from {{ ref('daily_costs') }} as costs
    inner join {{ ref('int_price_list') }} as price_list on costs.local_date > price_list.as_of
),

findings as (
    select * exclude (session_id) from {{ ref('int_session_findings') }}
    union all by name
    select * from rejected
    union all by name
    select * from late_calls
    union all by name
    select
        'skipped file' as finding,
        file_path as subject,
        1 as occurrences
    from {{ ref('skipped_files') }}
    union all by name
    select
        'new ' || replace(kind, '_', ' ') || ' type' as finding,
        case when agent = 'claude_code' then type_name else agent || ': ' || type_name end as subject,
        occurrences
    from {{ ref('schema_drift') }}
)

select
    local_date,
    project,
    finding,
    subject,
    starts_with(finding, 'unpriced') as is_unpriced,
    cast(sum(occurrences) as bigint) as occurrences
from findings
group by all
