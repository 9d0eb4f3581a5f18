-- Claude Code logs each retry as a system line, and a request it gave up on as a reply of its own.
with claude_code_errors as (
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
            cause ->> '$.code',
            content,
            error ->> '$'
        ) as message,
        error ->> '$.rateLimits.resetsAt' as resets_at_seconds
    from {{ ref('system_entries') }}
    where subtype = 'api_error'

    union all

    select
        replies.entry_id,
        false as is_retried,
        replies.api_error_status as http_status,
        replies.error as error_code,
        blocks.text as message,
        replies.quota_limits ->> '$.resetsAt' as resets_at_seconds
    from {{ ref('assistant_entries') }} as replies
    left join {{ ref('assistant_content_blocks') }} as blocks
        on replies.entry_id = blocks.entry_id and blocks.position = 0
    where replies.is_api_error_message
),

error_lines as (
    select
        claude_code_errors.*,
        'claude_code' as agent,
        entries.session_id,
        entries.timestamp as occurred_at,
        entries.cwd,
        coalesce(entries.forked_from_uuid, entries.uuid) as line_id,
        entries.forked_from_uuid is not null as is_fork_copy
    from claude_code_errors
    inner join {{ ref('entries') }} as entries on claude_code_errors.entry_id = entries.entry_id

    union all by name

    select
        lines.entry_id,
        false as is_retried,
        lines.payload ->> '$.message.errorMessage' as message,
        messages.agent,
        messages.root_session_id as session_id,
        messages.created_at as occurred_at,
        messages.cwd,
        cast(messages.message_key as varchar) as line_id,
        messages.is_fork_copy
    from {{ ref('stg_archive__lines') }} as lines
    inner join {{ ref('int_message_lines') }} as messages on lines.entry_id = messages.entry_id
    where lines.file_format = 'openclaw' and (lines.payload ->> '$.message.stopReason') = 'error'
),

described as (
    select
        * replace (
            coalesce(
                http_status, try_cast(regexp_extract(message, '^(API Error: )?([45]\d\d)\b', 2) as integer)
            ) as http_status
        ),
        lower(concat_ws(' ', error_code, message)) as wording
    from error_lines
)

select
    entry_id,
    coalesce(line_id, cast(entry_id as varchar)) as line_id,
    is_fork_copy,
    agent,
    session_id,
    cwd,
    occurred_at,
    cast({{ to_local('occurred_at') }} as date) as local_date,
    case
        when http_status = 429 then 'rate limit'
        when regexp_matches(wording, 'rate.limit|usage limit|hit your .*limit|limit reached.*reset')
            then 'rate limit'
        when http_status = 529 or contains(wording, 'overloaded') then 'overloaded'
        when http_status in (401, 403) or regexp_matches(wording, 'authentication|api key') then 'login'
        when http_status >= 500 or contains(wording, 'server_error') then 'server'
        when http_status >= 400 or regexp_matches(wording, 'invalid_request|billing_error') then 'request'
        when regexp_matches(wording, 'connect|econn|socket|timed out|timeout') then 'network'
        else 'other'
    end as kind,
    http_status,
    is_retried,
    -- Old clients put the time of the reset at the end of the message.
    try(epoch_ms(
        1000 * cast(coalesce(resets_at_seconds, regexp_extract(message, '\|(\d{10})$', 1)) as bigint)
    )) as resets_at,
    left(message, 300) as message
from described
