with lines as not materialized (
    select
        *,
        -- The gateway's own lines: a copy of text sent to a channel, or a notice.
        coalesce(provider = 'openclaw' and model in ('delivery-mirror', 'gateway-injected'), false)
            as is_mirror
    from {{ ref('stg_openclaw__lines') }}
),

headers as (
    select * from lines
    where kind = 'session'
),

model_choices as (
    select * from lines
    where model is not null and provider is distinct from 'openclaw'
),

session_lines as not materialized (
    select
        lines.*,
        headers.cwd as session_cwd,
        parse_filename(lines.file_path) as file_name,
        -- Trimming a file drops its header. The file name holds the id too, among other things.
        coalesce(
            nullif(headers.line_id, ''),
            nullif(regexp_extract(lines.file_path, '\.(?:sqlite3?|db)#(.+)$', 1), ''),
            nullif(regexp_extract(file_name, '[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}'), ''),
            regexp_replace(file_name, '^\d{4}-[\dT-]+Z_|(-topic-.*)?\.jsonl.*$', '', 'g')
        ) as session_id,
        coalesce(
            lines.created_at < headers.created_at
            or (headers.has_parent and lines.started_at < headers.created_at),
            false
        ) as is_fork_copy
    from lines
    asof left join headers on lines.file_path = headers.file_path and lines.entry_id > headers.entry_id
    where lines.kind not in ('session', 'model_change', 'custom')
),

-- Two sessions can get the same words in the same millisecond. Only the first keeps the plain fingerprint.
first_holders as (
    select
        fingerprint,
        arg_min(struct_pack(session_id, line_id, created_at), entry_id) as holder
    from session_lines
    where not is_fork_copy
    group by fingerprint
)

select
    lines.entry_id,
    'openclaw' as agent,
    lines.file_path,
    lines.session_id as root_session_id,
    'openclaw:' || lines.fingerprint || case
        when lines.is_fork_copy or lines.session_id = holder.session_id then ''
        when concat(lines.line_id, lines.created_at) = concat(holder.line_id, holder.created_at) then ''
        else ':' || lines.session_id
    end as message_key,
    if(lines.kind in ('assistant', 'toolResult'), lines.kind, 'user') as role,
    case
        when lines.is_mirror then 'synthetic'
        when lines.kind in ('user', 'assistant', 'toolResult') then 'message'
        when lines.kind in ('compaction', 'branch_summary') then 'compact_summary'
        when lines.kind = 'bashExecution' then 'shell'
        else 'meta'
    end as entry_type,
    -- A rewrite stamps its copies with the time of the rewrite, which is not when the message ended.
    if(lines.session_id = holder.session_id, holder.created_at, lines.created_at) as created_at,
    lines.kind = 'user' as opens_stretch,
    lines.line_trigger,
    false as is_sidechain,
    lines.is_fork_copy,
    lines.kind = 'assistant' and not lines.is_mirror as is_reply,
    lines.stop_reason is not null as is_final,
    lines.stop_reason = 'aborted' as is_aborted,
    -- A summary is written by the model in use. A tool may have called any model.
    case
        when is_reply then coalesce(lines.model, model_choices.model, '')
        when entry_type = 'compact_summary' and usage.entry_id is not null then model_choices.model
    end as model,
    case
        when is_reply then coalesce(lines.provider, model_choices.provider)
        when entry_type = 'compact_summary' and usage.entry_id is not null then model_choices.provider
    end as provider,
    usage.input_tokens,
    usage.output_tokens,
    usage.cache_read_tokens,
    usage.cache_write_tokens,
    lines.session_cwd as cwd,
    lines.tool_use_ids,
    if(lines.is_error, lines.tool_use_ids, null) as failed_tool_use_ids,
    case
        when entry_type = 'compact_summary' then '$.summary'
        when entry_type = 'shell' then '$.message.command'
        when lines.kind = 'custom_message' then '$.content'
        else '$.message.content'
    end as content_path,
    lines.clean_text,
    lines.sender_display,
    lines.sender_id_raw
from session_lines as lines
asof left join model_choices
    on lines.file_path = model_choices.file_path and lines.entry_id > model_choices.entry_id
left join first_holders on lines.fingerprint = first_holders.fingerprint
left join {{ ref('stg_openclaw__usage') }} as usage
    on lines.entry_id = usage.entry_id and lines.provider is distinct from 'openclaw'
