{{ config(meta={
    'refresh': 'changed_sessions', 'session_column': 'root_session_id', 'compress': ['clean_text']
}) }}

-- A prompt opens a stretch of messages, which ends at the next prompt. A person's stretch is a turn.
with messages as (
    select
        messages.*,
        coalesce(messages.line_trigger, sessions.session_trigger) as own_trigger
    from {{ ref('int_merged_messages') }} as messages
    inner join
        {{ ref('int_session_facts') }} as sessions
        on messages.root_session_id = sessions.root_session_id
    where {{ in_changed_sessions('sessions.root_session_id') }}
),

-- A slash command is a prompt only if the model is the next to act; many never reach it.
answered_commands as (
    select message_key
    from messages
    where is_reply or opens_stretch or role = 'toolResult' or entry_type in ('command', 'shell', 'synthetic')
    qualify
        entry_type = 'command' and lead(is_reply) over (partition by session_id, is_sidechain order by seq)
),

prompts as (
    select
        messages.message_key,
        messages.session_id,
        messages.seq,
        messages.created_at,
        messages.is_sidechain,
        messages.own_trigger,
        answered_commands.message_key is not null as is_answered_command,
        -- A sidechain inside a session's file does not interrupt the stretch around it.
        (messages.opens_stretch or is_answered_command)
        and (messages.subagent_id is not null or not messages.is_sidechain) as is_opener,
        is_opener
        and not messages.is_sidechain
        and coalesce(messages.own_trigger, 'user') = 'user' as opens_turn
    from messages
    left join answered_commands on messages.message_key = answered_commands.message_key
),

counted as (
    select
        *,
        (sum(is_opener::integer) over so_far)::integer as stretch_idx,
        (sum(opens_turn::integer) over so_far)::integer as turns_so_far
    from prompts
    window so_far as (partition by session_id order by seq rows unbounded preceding)
),

stretches as (
    select
        counted.message_key,
        counted.is_answered_command,
        counted.is_opener,
        counted.stretch_idx,
        coalesce(openers.created_at, counted.created_at) as stretch_started_at,
        case when openers.is_opener then openers.own_trigger else counted.own_trigger end as stretch_trigger,
        case when coalesce(stretch_trigger, 'user') = 'user' then nullif(counted.turns_so_far, 0) end
            as turn_idx
    from counted
    left join counted as openers
        on counted.session_id = openers.session_id
            and counted.stretch_idx = openers.stretch_idx
            and openers.is_opener
)

select
    messages.* exclude (messages.line_trigger, messages.own_trigger) replace (
        case when not messages.is_progress_only then messages.seq end as seq,
        case when stretches.is_answered_command then 'message' else messages.entry_type end as entry_type,
        stretches.is_opener as opens_stretch
    ),
    stretches.stretch_idx,
    stretches.stretch_started_at,
    stretches.turn_idx as stretch_turn_idx,
    case when messages.is_sidechain then 'subagent' else stretches.stretch_trigger end as trigger_source,
    case when not messages.is_sidechain then stretches.turn_idx end as turn_idx,
    projects.project
from messages
inner join stretches on messages.message_key = stretches.message_key
left join {{ ref('int_projects') }} as projects
    on messages.root_session_id = projects.root_session_id and messages.cwd is not distinct from projects.cwd
