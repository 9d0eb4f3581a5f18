with unpriced_models as (
    select
        local_date,
        project,
        'unpriced model' as finding,
        model as subject,
        unpriced_calls as occurrences
    from {{ ref('int_hourly_costs') }}
    where unpriced_calls > 0
),

unpriced_searches as (
    select
        local_date,
        project,
        'unpriced search' as finding,
        'WebSearch without a searchCount' as subject,
        unpriced_searches as occurrences
    from {{ ref('int_cost_bridge') }}
    where unpriced_searches > 0
),

unfinished_responses as (
    select
        local_date,
        project,
        'unfinished response' as finding,
        'output count is a lower bound' as subject,
        unfinished_responses as occurrences
    from {{ ref('int_cost_bridge') }}
    where unfinished_responses > 0
),

-- A rejected line has no readable time or folder, so it takes those of its file.
rejected as (
    select
        cast({{ to_local('coalesce(transcripts.last_timestamp, files.mtime)') }} as date) as local_date,
        coalesce(sessions.project, 'unknown') as project,
        'rejected line' as finding,
        rejected_lines.file_path as subject,
        1 as occurrences
    from {{ ref('rejected_lines') }} as rejected_lines
    left join {{ ref('stg_archive__files') }} as files on rejected_lines.file_path = files.file_path
    left join {{ ref('transcripts') }} as transcripts on rejected_lines.file_path = transcripts.file_path
    left join {{ ref('session_costs') }} as sessions on transcripts.session_id = sessions.session_id
),

findings as (
    select * from unpriced_models
    union all by name
    select * from unpriced_searches
    union all by name
    select * from unfinished_responses
    union all by name
    select * from rejected
    union all by name
    select
        'skipped file' as finding,
        file_path as subject,
        1 as occurrences
    from {{ ref('skipped_files') }}
    union all by name
    select
        'new ' || replace(kind, '_', ' ') || ' type' as finding,
        type_name as subject,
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
