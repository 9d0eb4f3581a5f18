-- A prompt opens a stretch of messages, which ends at the next prompt. A person's stretch is a turn.
with session_triggers as (
    select
        root_session_id,
        arg_max(session_trigger, entry_id) as session_trigger
    from {{ ref('int_session_facts') }}
    group by root_session_id
),

-- A slash command is a prompt only if the model is the next to act; many never reach it.
answered_commands as (
    select message_key
    from {{ ref('int_merged_messages') }}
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
        answered_commands.message_key is not null as is_answered_command,
        -- A sidechain inside a session's file does not interrupt the stretch around it.
        (messages.opens_stretch or is_answered_command)
        and (messages.subagent_id is not null or not messages.is_sidechain) as is_opener,
        coalesce(messages.line_trigger, session_triggers.session_trigger) as own_trigger
    from {{ ref('int_merged_messages') }} as messages
    left join answered_commands on messages.message_key = answered_commands.message_key
    left join session_triggers on messages.root_session_id = session_triggers.root_session_id
),

counted as (
    select
        *,
        (count(*) filter (where is_opener) over so_far)::integer as stretch_idx,
        is_opener and not is_sidechain and coalesce(own_trigger, 'user') = 'user' as opens_turn,
        (count(*) filter (where opens_turn) over so_far)::integer as turns_so_far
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
        if(openers.is_opener, openers.own_trigger, counted.own_trigger) as stretch_trigger,
        if(coalesce(stretch_trigger, 'user') = 'user', nullif(counted.turns_so_far, 0), null) as turn_idx
    from counted
    left join counted as openers
        on counted.session_id = openers.session_id
            and counted.stretch_idx = openers.stretch_idx
            and openers.is_opener
)

select
    messages.* exclude (messages.cwd, messages.line_trigger) replace (
        if(messages.is_progress_only, null, messages.seq) as seq,
        if(stretches.is_answered_command, 'message', messages.entry_type) as entry_type,
        stretches.is_opener as opens_stretch
    ),
    stretches.stretch_idx,
    stretches.stretch_started_at,
    stretches.turn_idx as stretch_turn_idx,
    if(messages.is_sidechain, 'subagent', stretches.stretch_trigger) as trigger_source,
    if(messages.is_sidechain, null, stretches.turn_idx) as turn_idx,
    coalesce(projects.project, 'unknown') as project
from {{ ref('int_merged_messages') }} as messages
inner join stretches on messages.message_key = stretches.message_key
left join {{ ref('int_projects') }} as projects
    on messages.root_session_id = projects.root_session_id and messages.cwd = projects.cwd
where {{ in_changed_sessions('messages.root_session_id') }}
