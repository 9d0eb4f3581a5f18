with queued_commands as (
    select
        entry_id,
        coalesce(queued_command_mode, 'prompt') = 'prompt'
        and queued_command_is_meta is not true
        and coalesce(queued_command_origin ->> '$.kind', 'human') = 'human'
        and not starts_with(ltrim(coalesce(queued_command_prompt, '')), '<task-notification>') as is_human,
        trim({{ without_ide_context('queued_command_prompt') }}, e' \t\r\n') as text
    from {{ ref('attachment_entries') }}
    where attachment_type = 'queued_command'
),

lines as (
    select
        *,
        '$.message.content' as content_path
    from {{ ref('int_claude_code__user_lines') }}

    union all by name

    select
        *,
        'assistant' as role,
        case when is_reply then 'message' else 'synthetic' end as entry_type,
        '$.message.content' as content_path
    from {{ ref('int_claude_code__responses') }}

    union all by name

    -- Input delivered during a turn. A person's opens a new turn; a machine's stays in the current one.
    select
        entry_id,
        'user' as role,
        case when is_human then 'message' else 'notification' end as entry_type,
        is_human as opens_stretch,
        case when is_human then text end as clean_text,
        '$.attachment.prompt' as content_path
    from queued_commands
),

placed as (
    select
        lines.*,
        entries.file_path,
        entries.timestamp as created_at,
        entries.cwd,
        entries.git_branch,
        entries.is_sidechain,
        entries.forked_from_uuid,
        entries.forked_from_uuid is not null or entries.forked_from_session_id is not null as is_fork_copy,
        coalesce(entries.session_id, parse_filename(entries.file_path, true)) as root_session_id,
        coalesce(lines.nested_subagent_id, {{ subagent_id_of('entries.file_path') }}) as subagent_id,
        coalesce(
            lines.nested_uuid,
            entries.uuid,
            concat_ws(':', root_session_id, entries.timestamp, entries.line_no)
        ) as line_id,
        'line:' || coalesce(entries.forked_from_uuid, line_id) as line_key,
        [lines.input_tokens, lines.cache_write_tokens, lines.cache_read_tokens] as prompt_counts
    from lines
    inner join {{ ref('entries') }} as entries on lines.entry_id = entries.entry_id
)

select
    entry_id,
    'claude_code' as agent,
    file_path,
    root_session_id,
    subagent_id,
    case
        when role <> 'assistant' then line_key
        when nullif(message_id, '') is null then coalesce(request_id, line_key)
        -- A response keeps its id in every copy, while its uuid, request id and session may all change.
        when request_id is not null or not is_reply or regexp_matches(message_id, '^(msg_|chatcmpl-)')
            then message_id
        -- Some relays give every response the same id.
        else concat_ws(':', message_id, root_session_id, prompt_counts::varchar)
    end as message_key,
    -- Some forks give a copied line a new uuid, under which later forks refer to it.
    case when role <> 'assistant' and forked_from_uuid <> line_id then 'line:' || line_id end as alias_key,
    role,
    entry_type,
    created_at,
    opens_stretch,
    coalesce(line_trigger, 'user') as line_trigger,
    is_sidechain or is_nested or subagent_id is not null as is_sidechain,
    is_fork_copy,
    is_nested,
    is_reply,
    is_final,
    is_aborted,
    case when is_reply then model end as model,
    case when is_reply then 'anthropic' end as provider,
    case when is_reply then coalesce(input_tokens, 0) end as input_tokens,
    case when is_reply then coalesce(output_tokens, 0) end as output_tokens,
    case when is_reply then coalesce(cache_read_tokens, 0) end as cache_read_tokens,
    case when is_reply then coalesce(cache_write_tokens, 0) end as cache_write_tokens,
    cwd,
    git_branch,
    subagent_type,
    skill,
    mcp_server,
    cache_miss_reason,
    tool_use_ids,
    failed_tool_use_ids,
    spawned_subagent_id,
    content_path,
    clean_text,
    null::varchar as sender_display,
    null::varchar as sender_id_raw
from placed
