{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'thread_id', 'lines_per_part': 200000}) }}

-- A tool's run is told by up to three lines: the call, an event at its end, and the output.
with timeline as (
    select * from {{ ref('int_codex__timeline') }}
    where
        kind in ('tool_call', 'tool_output', 'tool_end', 'inner_call')
        and {{ in_linked_sessions('thread_id') }}
),

lines as (
    select
        parsed.entry_id,
        parsed.kind,
        parsed.body_type,
        parsed.call_id,
        parsed.tool_name,
        parsed.mcp_server,
        parsed.command,
        parsed.workdir,
        parsed.agent_type,
        parsed.output_status,
        parsed.failure,
        parsed.duration_ms,
        parsed.spawned_thread_id,
        coalesce(patches.path, parsed.path) as path,
        patches.entry_id is not null as is_patch,
        patches.lines_added,
        patches.lines_removed,
        timeline.pass_id,
        timeline.thread_id,
        timeline.cwd,
        -- Some providers use an id again in later responses.
        count(case when parsed.kind in ('tool_call', 'inner_call') then 1 end) over (
            partition by timeline.pass_id, parsed.call_id order by parsed.entry_id
        ) as call_no
    from timeline
    inner join {{ ref('stg_codex__lines') }} as parsed on timeline.entry_id = parsed.entry_id
    left join {{ ref('stg_codex__patches') }} as patches on timeline.entry_id = patches.entry_id
),

runs as (
    select
        lines.pass_id,
        lines.call_id,
        lines.call_no,
        min(lines.tool_name) as tool_name,
        min(lines.failure) as failure,
        max(lines.duration_ms) as duration_ms,
        min(lines.spawned_thread_id) as spawned_thread_id,
        min(lines.mcp_server) filter (where lines.kind <> 'tool_call') as mcp_server,
        -- The event's figures outrank the call's.
        arg_max(lines.lines_added, lines.entry_id) as lines_added,
        arg_max(lines.lines_removed, lines.entry_id) as lines_removed
    from lines
    group by all
),

described as (
    select
        lines.entry_id,
        lines.thread_id,
        lines.kind,
        lines.call_id,
        lines.agent_type,
        lines.output_status,
        coalesce(lines.workdir, lines.cwd) as workdir,
        {{ codex_tool_name('lines.tool_name', 'lines.body_type') }} as tool_name,
        coalesce(lines.mcp_server, runs.mcp_server) as mcp_server,
        lines.path,
        lines.is_patch,
        -- A command is text, or a list of words such as ["bash", "-lc", "ls"].
        try_cast(try_cast(lines.command as json) as varchar[]) as words,
        case
            when words is null then lines.command
            when len(words) = 3 and words[2] in ('-c', '-lc', '-Command') then words[3]
            else array_to_string(words, ' ')
        end as command,
        runs.tool_name as called_tool_name,
        runs.failure,
        runs.duration_ms,
        runs.spawned_thread_id,
        runs.lines_added,
        runs.lines_removed
    from lines
    inner join
        runs
        on lines.pass_id = runs.pass_id and lines.call_id = runs.call_id and lines.call_no = runs.call_no
    where lines.kind <> 'tool_end'
)

select
    described.entry_id,
    described.thread_id,
    threads.root_session_id,
    described.kind,
    described.call_id as tool_use_id,
    described.tool_name,
    case
        when described.mcp_server is not null then 'mcp'
        when described.is_patch or described.tool_name = 'apply_patch' then 'edit'
        when described.command is not null or described.tool_name = 'write_stdin' then 'shell'
        when described.tool_name in ('view_image', 'read_file') then 'read'
        when described.tool_name in ('grep_files', 'list_dir') then 'search'
        when described.tool_name = 'web_search' then 'web'
        when described.tool_name = 'spawn_agent' then 'subagent'
        else 'other'
    end as tool_kind,
    described.mcp_server,
    case
        when described.mcp_server is not null then described.path
        else {{ absolute_path('described.path', 'described.workdir') }}
    end as target_path,
    case when tool_kind = 'shell' then described.command end as command,
    described.agent_type as subagent_type,
    described.lines_added,
    described.lines_removed,
    -- There is no error flag, so the client's wording decides.
    case
        when regexp_matches(described.output_status, '(?m)^aborted( by user|$)') then 'interrupted'
        when described.failure = 'declined' or regexp_matches(described.output_status, '^[\w ]*rejected by ')
            then 'declined'
        -- The command's result then comes with a later write_stdin.
        when regexp_matches(described.output_status, '(?m)^Process running with session ID') then 'ok'
        when described.failure is not null or regexp_matches(
                described.output_status, '(?m)(^Process exited with code |^Exit code: |"exit_code": ?)-?[1-9]'
            ) then 'error'
        when regexp_matches(
                described.output_status,
                '^((apply_patch verification|Script|\w+_\w+|tool call) failed'
                || '|failed to parse|unsupported (custom tool )?call)'
            ) then 'error'
        when
            described.called_tool_name = 'spawn_agent' and not starts_with(described.output_status, '{')
            then 'error'
        else 'ok'
    end as outcome,
    coalesce(
        described.duration_ms,
        try_cast(
            try_cast(regexp_extract(described.output_status, '"duration_seconds": ?([\d.]+)', 1) as double)
            * 1000
            as bigint
        )
    ) as duration_ms,
    coalesce(
        described.spawned_thread_id,
        case
            when described.called_tool_name = 'spawn_agent'
                then nullif(regexp_extract(described.output_status, '"agent_id": ?"([^"]+)"', 1), '')
        end
    ) as spawned_subagent_id
from described
inner join {{ ref('int_codex__threads') }} as threads on described.thread_id = threads.thread_id
