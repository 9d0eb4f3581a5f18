{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'session_id', 'compress': ['clean_text']}) }}

with parts as (
    select * from {{ ref('int_opencode__latest_parts') }}
),

part_summaries as (
    select
        session_id,
        message_id,
        string_agg(text, chr(10) order by part_no) as text,
        -- An attached file, or a command that starts a subagent.
        bool_or(type in ('file', 'subtask')) as has_other_input,
        list({ 'tokens': tokens, 'total': total_tokens, 'cost': cost } order by part_no)
        filter (where type = 'step-finish' and tokens is not null) as steps
    from parts
    group by all
),

messages as (
    select
        messages.* exclude (messages.text),
        case when messages.type = 'user' then coalesce(messages.text, summaries.text) end as prompt,
        messages.type in ('assistant', 'compaction') as is_reply,
        case
            when messages.type = 'compaction' or messages.is_summary then 'compact_summary'
            when messages.type = 'shell' then 'shell'
            when is_reply or prompt is not null then 'message'
            when messages.type = 'user' and (summaries.has_other_input or messages.store = 'session_message')
                then 'message'
            else 'meta'
        end as entry_type,
        -- A reply of several steps keeps the tokens of only the last.
        case
            when not is_reply then null
            when len(summaries.steps) > 1 or messages.tokens is null then summaries.steps
            else [{ 'tokens': messages.tokens, 'total': messages.total_tokens, 'cost': messages.cost }]
        end as steps
    from {{ ref('int_opencode__latest_messages') }} as messages
    left join part_summaries as summaries
        on messages.session_id = summaries.session_id and messages.object_id = summaries.message_id
    where messages.type in ('user', 'assistant', 'compaction', 'synthetic', 'shell')
        and {{ in_linked_sessions('messages.session_id') }}
),

-- A 1.x message is its own record and those of its parts. In 2.x one record holds it all.
records as (
    select
        entry_id as message_entry_id,
        entry_id,
        0 as part_no,
        tools
    from messages
    union all
    select
        messages.entry_id as message_entry_id,
        parts.entry_id,
        parts.part_no,
        parts.tools
    from messages
    inner join parts on messages.session_id = parts.session_id and messages.object_id = parts.message_id
    where messages.store <> 'session_message' and parts.type in ('text', 'reasoning', 'tool', 'file')
),

-- The record itself, then a row for the result of each call that has ended.
pieces as (
    select
        *,
        unnest([null] || [tool for tool in tools if tool.outcome is not null]) as result
    from records
)

select
    pieces.entry_id,
    coalesce(pieces.result.part_no, 0)::integer as part_idx,
    messages.session_id,
    messages.root_session_id,
    messages.subagent_id,
    -- The core orders a session by file, and here a session can be thousands of them.
    messages.session_file_path as file_path,
    messages.message_no * 1000000 + pieces.part_no as position,
    {{ message_key('opencode', "concat_ws(':', messages.original_id, pieces.result.id)") }} as message_key,
    case
        when pieces.result is not null then 'toolResult'
        when messages.is_reply then 'assistant'
        else 'user'
    end as role,
    case when pieces.result is not null then 'message' else messages.entry_type end as entry_type,
    coalesce(pieces.result.ended_at, messages.created_at, messages.session_created_at) as created_at,
    -- A reply is completed only after its tools have run.
    case when role = 'assistant' then messages.completed_at end as ended_at,
    role = 'user' and messages.entry_type = 'message' as opens_stretch,
    messages.is_fork_copy,
    role = 'assistant' as is_reply,
    pieces.result is null and messages.store <> 'session_message' as is_partial,
    pieces.part_no = 0 or pieces.result is not null as is_final,
    role = 'assistant' and coalesce(regexp_matches(messages.error_code, '(?i)abort'), false) as is_aborted,
    messages.cwd,
    case when messages.subagent_id is not null then messages.agent_name end as subagent_type,
    -- `opencode run` puts a prompt that has spaces in quotes.
    case
        when not opens_stretch then null
        when regexp_full_match(messages.prompt, '"([^"]|\\")* ([^"]|\\")*"\n?')
            then replace(rtrim(messages.prompt, chr(10))[2:-2], '\"', '"')
        else coalesce(messages.prompt, '')
    end as clean_text,
    case when role = 'assistant' and pieces.part_no = 0 then {
                'steps': messages.steps,
                'model': messages.model,
                'provider': messages.provider,
                'is_from_2x': messages.store = 'session_message',
                'session_version': messages.session_version,
                'error_code': messages.error_code,
                'error_text': messages.error_text,
                'http_status': messages.http_status
            }
    end as reply,
    case when role = 'assistant' then pieces.tools end as tools,
    pieces.result
from pieces
inner join messages on pieces.message_entry_id = messages.entry_id
