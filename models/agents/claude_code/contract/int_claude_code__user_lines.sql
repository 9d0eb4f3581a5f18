{{ config(materialized='ephemeral') }}

-- Most `user` lines were not written by a person. The first rule that fits decides what a line is.
-- Tags count only at the start, since a prompt can quote them.
with kinds as (
    select
        *,
        case
            -- Input delivered during a turn. A person's opens a new turn; a machine's does not.
            when entry_type = 'attachment'
                then case
                        when coalesce(queued_mode, 'prompt') <> 'prompt' or is_queued_meta then 'aside'
                        when origin_kind <> 'human' or starts_with(text, '<task-notification>') then 'aside'
                        when opens_with_reminder and coalesce(text, '') = '' then 'meta'
                        else 'message'
                    end
            when list_contains([block.type for block in blocks], 'tool_result') then 'tool_result'
            when is_compact_summary then 'compact_summary'
            when starts_with(text, '[Request interrupted by user') then 'interrupt'
            when origin_kind in ('task-notification', 'peer', 'coordinator', 'channel') then 'notification'
            when regexp_matches(text, '^<(task-notification>|(teammate|agent|cross-session)-message)')
                then 'notification'
            when starts_with(text, 'Another Claude session sent a message:') then 'notification'
            when turn_origin = 'scheduled' then 'automatic'
            when is_meta or (opens_with_reminder and coalesce(text, '') = '') then 'meta'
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
    from {{ ref('stg_claude_code__parsed') }}
    where (entry_type = 'user' or attachment_type = 'queued_command') and {{ in_linked_sessions() }}
)

select
    entry_id,
    case when kind = 'tool_result' then 'toolResult' else 'user' end as role,
    case kind when 'tool_result' then 'message' when 'aside' then 'notification' else kind end as entry_type,
    kind in ('message', 'notification', 'automatic') as opens_stretch,
    case
        when kind not in ('notification', 'automatic') then 'user'
        when turn_origin = 'scheduled' then 'cron'
        when starts_with(text, '<tick>') then 'heartbeat'
        else 'notification'
    end as line_trigger,
    case when kind = 'notification' then notified_task_id end as notified_task_id,
    case kind
        when 'message' then coalesce(text, '')
        -- As it was typed: /name arguments
        when 'command' then
            concat_ws(
                ' ',
                '/' || regexp_extract(text, '<command-name>/?(.*?)</command-name>', 1),
                nullif(trim(regexp_extract(text, '(?s)<command-args>(.*)</command-args>', 1)), '')
            )
    end as clean_text
from kinds
