{{ config(materialized='tracked_view') }}

-- Claude Code logs each retry as a system line, and a request that it gave up on as a reply of its own.
with retries as (
    select
        entry_id,
        payload -> '$.error' as error,
        coalesce(payload ->> '$.cause.code', payload ->> '$.content') as note
    from {{ ref('stg_claude_code__records') }}
    where entry_type = 'system' and contains(payload, '"api_error"')
),

errors as (
    select
        entry_id,
        true as is_retried,
        try_cast(error ->> '$.status' as integer) as http_status,
        coalesce(error ->> '$.error.error.type', error ->> '$.error.type', error ->> '$.type') as error_code,
        coalesce(
            error ->> '$.error.error.message',
            error ->> '$.error.message',
            error ->> '$.formatted',
            error ->> '$.message',
            note,
            error ->> '$'
        ) as message,
        error ->> '$.rateLimits.resetsAt' as reset_second
    from retries

    union all

    select
        entry_id,
        false as is_retried,
        api_error_status as http_status,
        error as error_code,
        error_text as message,
        quota_limits ->> '$.resetsAt' as reset_second
    from {{ ref('stg_claude_code__responses') }}
    where is_api_error_message and not is_nested
)

select
    errors.* exclude (errors.reset_second),
    lines.root_session_id,
    coalesce(nullif(lines.forked_from_uuid, ''), nullif(lines.uuid, ''), lines.entry_id::varchar)
        as error_key,
    lines.forked_from_uuid is not null as is_fork_copy,
    lines.written_at as occurred_at,
    lines.cwd,
    -- Old clients put the time of the reset at the end of the message.
    try(epoch_ms(
        1000 * coalesce(errors.reset_second, regexp_extract(errors.message, '\|(\d{10})$', 1))::bigint
    )) as resets_at
from errors
inner join {{ ref('stg_claude_code__parsed') }} as lines on errors.entry_id = lines.entry_id
where lines.subtype = 'api_error' or not errors.is_retried
