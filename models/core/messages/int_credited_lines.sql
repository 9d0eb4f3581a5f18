{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'root_session_id'}) }}

-- Streaming repeats a response within a file; forks, side questions and backups copy messages between files.
with own_lines as (
    select
        message_key,
        root_session_id,
        file_path,
        created_at
    from {{ ref('int_agent_messages') }}
    where {{ in_changed_sessions() }}
),

file_starts as (
    select
        root_session_id,
        file_path,
        min(created_at) as file_started_at
    from own_lines
    group by all
),

-- Every line of these sessions' messages, whichever session holds it.
held as (
    select
        entry_id,
        part_idx,
        message_key,
        variant,
        line_key,
        root_session_id,
        subagent_id,
        file_path,
        position,
        is_nested,
        is_sidechain,
        is_fork_copy,
        is_final,
        version,
        created_at
    from {{ ref('int_agent_messages') }}
    where
        message_key in (select own_lines.message_key from own_lines)
        -- A copy of a renamed copy adds nothing.
        and message_key not in (
            select renamed.alias_key from {{ ref('int_agent_messages') }} as renamed
            where renamed.alias_key is not null
        )
),

variants as (
    select
        entry_id,
        part_idx,
        message_key,
        min(variant) over (partition by message_key, coalesce(line_key, variant)) as variant
    from held
    where variant is not null
),

reused_keys as (
    select
        message_key,
        min(variant) as first_variant
    from variants
    group by message_key
    having min(variant) <> max(variant)
),

-- Where one key stands for several messages, each gets a key of its own.
keyed as (
    select
        held.* exclude (held.message_key),
        coalesce(
            md5(held.message_key || ':' || coalesce(variants.variant, reused_keys.first_variant))::uuid,
            held.message_key
        ) as message_key
    from held
    left join reused_keys on held.message_key = reused_keys.message_key
    left join variants
        on reused_keys.message_key = variants.message_key
            and held.entry_id = variants.entry_id
            and held.part_idx = variants.part_idx
),

ordered as (
    select
        lines.entry_id,
        lines.part_idx,
        lines.message_key,
        lines.root_session_id,
        concat_ws(':subagent:', lines.root_session_id, lines.subagent_id) as session_id,
        lines.is_nested,
        lines.is_sidechain,
        lines.is_final,
        lines.version,
        lines.created_at,
        sessions.last_own_entry_id,
        file_starts.file_started_at,
        -- The first line in this order is the original: it gives the message its session and its place.
        row_number() over (
            partition by lines.message_key
            order by
                lines.is_nested, lines.is_sidechain, lines.is_fork_copy, sessions.is_continuation,
                sessions.started_at, lines.root_session_id, file_starts.file_started_at, lines.file_path,
                lines.position, lines.entry_id, lines.part_idx
        ) as line_order,
        row_number() over (
            partition by lines.message_key, lines.file_path
            order by
                lines.is_nested asc, lines.is_final desc, lines.version desc, lines.entry_id asc,
                lines.part_idx asc
        ) = 1 as is_best_in_file
    from keyed as lines
    inner join {{ ref('int_session_facts') }} as sessions on lines.root_session_id = sessions.root_session_id
    left join file_starts
        on lines.root_session_id = file_starts.root_session_id and lines.file_path = file_starts.file_path
),

-- Early lines of a response carry a partial output count, so all counts come from the most final one.
messages as (
    select
        message_key,
        arg_min(root_session_id, line_order) as root_session_id,
        arg_min(session_id, line_order) as session_id,
        arg_min_null(file_started_at, line_order) as file_started_at,
        arg_min(
            line_order,
            (is_nested, not is_best_in_file, is_sidechain, not is_final, -version::hugeint, line_order)
        ) as counted_order,
        max(last_own_entry_id) as last_entry_id
    from ordered
    group by message_key
)

select
    ordered.entry_id,
    ordered.part_idx,
    ordered.message_key,
    ordered.created_at as written_at,
    ordered.is_nested,
    ordered.line_order,
    ordered.is_best_in_file,
    ordered.line_order = messages.counted_order as is_counted,
    ordered.root_session_id as holder_session_id,
    messages.root_session_id,
    messages.session_id,
    ordered.session_id = messages.session_id as is_in_credited_session,
    messages.file_started_at,
    messages.last_entry_id
from ordered
inner join messages on ordered.message_key = messages.message_key
