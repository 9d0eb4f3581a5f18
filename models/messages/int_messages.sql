-- A prompt opens a stretch of messages, which ends at the next prompt. A person's stretch is a turn.
with facts as (
    select * from {{ ref('int_session_facts') }}
    where {{ in_changed_sessions() }}
),

session_triggers as (
    select
        root_session_id,
        arg_max(session_trigger, entry_id) as session_trigger
    from facts
    group by root_session_id
),

commands as (
    select
        *,
        -- A slash command is a prompt only if the model is the next to act; many never reach it.
        entry_type = 'command' and coalesce(
            first_value(
                case
                    when is_reply then true
                    when opens_stretch or role = 'toolResult' or entry_type in ('command', 'shell', 'synthetic')
                        then false
                end ignore nulls
            ) over (partition by session_id, is_sidechain order by seq rows between 1 following and unbounded following),
            false
        ) as is_answered_command
    from {{ ref('int_merged_messages') }}
),

prompts as (
    select
        commands.* exclude (is_answered_command, opens_stretch, line_trigger) replace (
            case when commands.is_answered_command then 'message' else commands.entry_type end as entry_type
        ),
        commands.opens_stretch or commands.is_answered_command as is_prompt,
        -- A sidechain inside a session's file does not interrupt the stretch around it.
        is_prompt and (commands.subagent_id is not null or not commands.is_sidechain) as opens_stretch,
        coalesce(commands.line_trigger, session_triggers.session_trigger) as own_trigger
    from commands
    left join session_triggers on commands.root_session_id = session_triggers.root_session_id
),

stretches as (
    select
        *,
        count(*) filter (where prompts.opens_stretch) over so_far as stretch_idx,
        count(*) filter (
            where prompts.opens_stretch and not is_sidechain and coalesce(own_trigger, 'user') = 'user'
        ) over so_far as turns_so_far,
        last_value(
            case when prompts.opens_stretch then { 'trigger': own_trigger, 'at': created_at } end ignore nulls
        ) over so_far as opener
    from prompts
    window so_far as (partition by session_id order by seq rows unbounded preceding)
),

triggers as (
    select
        * exclude (is_prompt, own_trigger, turns_so_far, opener),
        case when opener is null then own_trigger else opener['trigger'] end as stretch_trigger,
        coalesce(opener['at'], created_at) as stretch_started_at,
        case
            when subagent_id is null and coalesce(stretch_trigger, 'user') = 'user' then nullif(turns_so_far, 0)
        end::integer as stretch_turn_idx
    from stretches
),

-- Each directory that a session worked in, as the repository that it is a worktree of.
directories as (
    select
        used.root_session_id,
        used.cwd,
        used.first_use,
        {{ without_worktree('coalesce(arg_max(facts.repository_path, facts.entry_id), used.cwd)') }} as directory
    from (
        select
            root_session_id,
            cwd,
            min((subagent_id is not null, session_id, seq)) as first_use
        from commands
        where cwd is not null
        group by all
    ) as used
    left join facts
        on used.root_session_id = facts.root_session_id and {{ is_within('used.cwd', 'facts.worktree_path') }}
    group by used.root_session_id, used.cwd, used.first_use
),

-- An agent that steps into a subfolder is still working on the project where it started.
projects as (
    select
        root_session_id,
        cwd,
        first_value(directory) over (partition by root_session_id order by first_use) as home,
        case when {{ is_within('directory', 'home') }} then home else directory end as project
    from directories
)

select
    triggers.* exclude (cwd, stretch_trigger) replace (
        case when not triggers.is_progress_only then triggers.seq end as seq
    ),
    case when triggers.is_sidechain then 'subagent' else triggers.stretch_trigger end as trigger_source,
    case when not triggers.is_sidechain then triggers.stretch_turn_idx end as turn_idx,
    coalesce(projects.project, 'unknown') as project
from triggers
left join projects on triggers.root_session_id = projects.root_session_id and triggers.cwd = projects.cwd
