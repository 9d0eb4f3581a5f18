{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'root_session_id', 'compress': ['text']}) }}

-- A message is written again as its tool calls progress, and in each checkpoint. Rewinds and patches are not
-- applied: what they remove was paid for. Tool results are read from the reply, so the `user` messages that
-- repeat them are left out.
with versions as (
    select
        * replace (
            coalesce(message_id, concat_ws(':', root_session_id, kind, written_at, text)) as message_id
        ),
        len(tools) + len([tool for tool in tools if tool.outcome is not null]) as progress
    from {{ ref('int_gemini__session_lines') }}
    where (kind in ('user', 'gemini', 'error') or (kind = 'info' and text = 'Request cancelled.'))
        and not is_tool_response
        and {{ in_linked_sessions() }}
),

messages as (
    select
        * replace (
            coalesce(arg_max(tokens, entry_id) filter (where has_tokens) over message, tokens) as tokens,
            bool_or(has_tokens) over message as has_tokens,
            arg_max(model, entry_id) over message as model
        ),
        min(entry_id) over message as position,
        kind = 'user' and regexp_matches(text, '^\s*<(state_snapshot|scratchpad)>') as is_summary
    from versions
    window message as (partition by root_session_id, file_path, message_id)
    -- A checkpoint may hold shortened tool output.
    qualify row_number() over (message order by progress desc, is_checkpoint asc, entry_id desc) = 1
),

-- Right after its summary, a compression repeats the messages it keeps, under new ids and without tokens.
retellings as (
    select
        summaries.root_session_id,
        summaries.file_path,
        summaries.position as after_position,
        max(replies.position) as through_position
    from messages as summaries
    inner join messages as replies
        on summaries.root_session_id = replies.root_session_id
            and summaries.file_path = replies.file_path
            and date_diff('millisecond', summaries.written_at, replies.written_at) between 0 and 1000
    where summaries.is_summary
        and replies.kind = 'gemini'
        and not replies.has_tokens
        and replies.model is null
    group by all
),

classified as (
    select
        messages.*,
        projects.cwd,
        messages.kind = 'gemini' and (messages.has_tokens or messages.model is not null) as is_reply,
        case
            when is_reply then 'message'
            when messages.kind in ('gemini', 'error') then 'synthetic'
            when messages.kind = 'info' then 'interrupt'
            when messages.is_summary then 'compact_summary'
            when starts_with(messages.text, 'I ran the following shell command:') then 'shell'
            when
                regexp_matches(messages.text, '^(<(session|hook)_context>|(System: )?Please continue\.$)')
                then 'meta'
            else 'message'
        end as entry_type,
        -- The opening context has the same id in every session.
        case
            when
                starts_with(messages.text, '<session_context>')
                then concat(messages.message_id, messages.root_session_id)
            else messages.message_id
        end as identity
    from messages
    anti join retellings
        on messages.root_session_id = retellings.root_session_id
            and messages.file_path = retellings.file_path
            and messages.position between retellings.after_position + 1 and retellings.through_position
            and not messages.has_tokens
    left join
        {{ ref('int_gemini__projects') }} as projects
        on messages.root_session_id = projects.root_session_id
),

-- The message itself, then a row for the result of each call that has ended.
parts as (
    select
        *,
        unnest([null] || [tool for tool in tools if tool.outcome is not null]) as result
    from classified
)

select
    entry_id,
    coalesce(result.tool_no, 0)::integer as part_idx,
    root_session_id,
    subagent_id,
    file_path,
    position,
    {{ message_key('gemini', "concat_ws(':', identity, result.tool_no, result.id)") }} as message_key,
    case
        when result is not null then 'toolResult'
        when kind in ('gemini', 'error') then 'assistant'
        else 'user'
    end as role,
    case when result is not null then 'message' else entry_type end as entry_type,
    coalesce(result.ended_at, written_at, session_started_at) as created_at,
    -- An imported message is older than its session.
    coalesce(written_at < session_started_at, false) as is_fork_copy,
    is_reply and result is null as is_reply,
    -- A copy that a migration left behind may lack the tokens, or the end of a tool call.
    has_tokens::bigint * 1000000 + progress as version,
    cwd,
    kind = 'error' as is_error,
    text,
    model,
    case when has_tokens and kind = 'gemini' and result is null then tokens end as tokens,
    case when result is null then tools end as tools,
    result
from parts
