-- Most `user` lines were not written by a person. This tells the kinds apart.
with blocks as (
    select
        entry_id,
        string_agg(nullif({{ without_ide_context('text') }}, ''), chr(10) order by position) as text,
        list(tool_use_id order by position) filter (where block_type = 'tool_result') as tool_use_ids,
        list(tool_use_id order by position) filter (where is_error) as failed_tool_use_ids
    from {{ ref('user_content_blocks') }}
    group by entry_id
),

-- Keys that user_entries has no column for. Few lines have them, so look before parsing.
-- A search that starts at the key's rarest letter is three times as fast.
schedules as (
    select
        entry_id,
        payload ->> '$.turnOrigin' as turn_origin
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'user' and contains(payload, 'Origin"')
),

lines as (
    select
        user_entries.entry_id,
        blocks.tool_use_ids,
        blocks.failed_tool_use_ids,
        entries.is_meta,
        entries.is_sidechain,
        user_entries.is_compact_summary,
        user_entries.prompt_source,
        schedules.turn_origin,
        user_entries.plan_content is not null as is_approved_plan,
        user_entries.origin ->> '$.kind' as origin_kind,
        case
            when contains(user_entries.tool_use_result, '"agentId"')
                then user_entries.tool_use_result ->> '$.agentId'
        end as spawned_subagent_id,
        trim(
            coalesce({{ without_ide_context('user_entries.message_content_text') }}, blocks.text, ''),
            e' \t\r\n'
        ) as text
    from {{ ref('user_entries') }} as user_entries
    inner join {{ ref('entries') }} as entries on user_entries.entry_id = entries.entry_id
    left join blocks on user_entries.entry_id = blocks.entry_id
    left join schedules on user_entries.entry_id = schedules.entry_id
),

-- The first rule that fits decides. Tags count only at the start, since a prompt can quote them.
kinds as (
    select
        *,
        case
            when tool_use_ids is not null then 'tool_result'
            when is_compact_summary then 'compact_summary'
            when starts_with(text, '[Request interrupted by user') then 'interrupt'
            when origin_kind in ('task-notification', 'peer', 'coordinator', 'channel') then 'notification'
            when regexp_matches(text, '^<(task-notification>|(teammate|agent|cross-session)-message)')
                then 'notification'
            when starts_with(text, 'Another Claude session sent a message:') then 'notification'
            when turn_origin = 'scheduled' then 'automatic'
            when is_meta then 'meta'
            when is_sidechain or is_approved_plan then 'message'
            when turn_origin in ('peer', 'task_notification') then 'notification'
            when origin_kind = 'auto-continuation' or turn_origin = 'auto_continuation' then 'automatic'
            when prompt_source = 'system' then 'automatic'
            when regexp_matches(text, '^<(tick|goal|session-start-hook)>') then 'automatic'
            when regexp_matches(text, '^<(local-command|bash)-std(out|err)>') then 'command_output'
            when regexp_matches(text, '^<command-(name|message)>') then 'command'
            when starts_with(text, '<bash-input>') then 'shell'
            else 'message'
        end as kind
    from lines
)

select
    entry_id,
    case when kind = 'tool_result' then 'toolResult' else 'user' end as role,
    case when kind = 'tool_result' then 'message' else kind end as entry_type,
    kind in ('message', 'notification', 'automatic') as opens_stretch,
    case
        when kind not in ('notification', 'automatic') then 'user'
        when turn_origin = 'scheduled' then 'cron'
        when starts_with(text, '<tick>') then 'heartbeat'
        else 'notification'
    end as line_trigger,
    tool_use_ids,
    failed_tool_use_ids,
    spawned_subagent_id,
    case kind
        when 'message' then text
        -- As it was typed: /name arguments
        when 'command' then
            concat_ws(
                ' ',
                '/' || regexp_extract(text, '<command-name>/?(.*?)</command-name>', 1),
                nullif(trim(regexp_extract(text, '(?s)<command-args>(.*)</command-args>', 1)), '')
            )
    end as clean_text
from kinds
