{{ config(meta={
    'refresh': 'linked_sessions',
    'session_column': 'thread_id',
    'compress': ['prompt'],
    'lines_per_part': 200000
}) }}

-- The lines that make up messages. Codex gives a response no id, so its items are found by their place.
with timeline as not materialized (
    select * from {{ ref('int_codex__timeline') }}
    where {{ in_linked_sessions('thread_id') }}
),

usage as not materialized (
    select * from {{ ref('int_codex__usage') }}
    where {{ in_linked_sessions('thread_id') }}
),

-- These rows are sorted several times, so the other columns join them only at the end.
lines as (
    select
        timeline.entry_id,
        timeline.pass_id,
        timeline.family_id,
        timeline.turn_id,
        timeline.turn_uuid,
        timeline.written_at,
        timeline.is_copy,
        timeline.is_in_review,
        -- The items of a response, the line with its usage, and what parts one response from the next.
        case when usage.entry_id is not null then 'usage' else timeline.kind end as kind,
        parsed.has_text,
        coalesce(parsed.call_id, parsed.text_digest) as content_id,
        usage.call_key
    from timeline
    inner join {{ ref('stg_codex__lines') }} as parsed on timeline.entry_id = parsed.entry_id
    left join usage on timeline.entry_id = usage.entry_id
    where usage.entry_id is not null or timeline.kind in (
            'reply', 'tool_call', 'tool_output', 'inner_call', 'prompt', 'mail', 'notification', 'automatic',
            'meta', 'shell', 'interrupt', 'compaction', 'turn_start', 'context', 'title', 'error'
        )
),

neighbours as (
    select
        *,
        kind in ('reply', 'tool_call') as is_item,
        kind in ('usage', 'prompt', 'compaction', 'turn_start', 'context') as is_boundary,
        last_value(case when is_item or is_boundary then entry_id end ignore nulls)
            over earlier
            as previous_id,
        last_value(case when is_item then entry_id end ignore nulls) over earlier as previous_item_id,
        last_value(case when is_item then written_at end ignore nulls) over earlier as previous_item_at,
        last_value(case when not is_item then entry_id end ignore nulls) over earlier as run_id,
        last_value(case when not is_item then coalesce(call_key, '') end ignore nulls) over earlier
            as leading_call_key,
        last_value(call_key ignore nulls) over earlier as previous_call_key,
        first_value(case when is_boundary then coalesce(call_key, '') end ignore nulls) over later
            as closing_call_key,
        first_value(case when is_boundary then entry_id end ignore nulls) over later as next_boundary_id
    from lines
    window
        earlier as (partition by pass_id order by entry_id rows between unbounded preceding and 1 preceding),
        later as (partition by pass_id order by entry_id rows between 1 following and unbounded following)
),

-- A line is known, in any copy and either spelling, by its turn, its content and how often that came before.
identified as (
    select
        *,
        coalesce(turn_uuid, previous_call_key, family_id) as place,
        concat_ws(
            ' ', place, kind, content_id,
            case
                -- Some releases write a review's prompt twice.
                when kind = 'prompt' and is_in_review then 'review'
                else row_number()
                        over (partition by pass_id, place, kind, content_id order by entry_id)
                    ::varchar
            end
        ) as line_key,
        coalesce(previous_id = previous_item_id, false) as follows_item,
        -- Usage follows its items, except in early releases, which have no turn ids.
        case
            when kind = 'usage' then call_key
            when is_item then coalesce(
                    nullif(closing_call_key, ''),
                    case when turn_uuid is null then nullif(leading_call_key, '') end
                )
        end as own_call_key
    from neighbours
),

-- Items without usage are one response as far as they stand together, unless a copy of them has usage.
runs as (
    select
        *,
        first_value(line_key) over (partition by pass_id, run_id order by entry_id) as run_key
    from identified
),

twins as (
    select
        family_id,
        line_key,
        coalesce(min(own_call_key), arg_min(run_key, (is_copy, run_key))) as response_key
    from runs
    where is_item
    group by family_id, line_key
),

responses as (
    select
        runs.*,
        coalesce(runs.own_call_key, twins.response_key) as response_key
    from runs
    left join twins on runs.family_id = twins.family_id and runs.line_key = twins.line_key
),

-- A tool that a script calls is part of the response that wrote the script, which some copies lack.
inner_calls as (
    select
        calls.family_id,
        calls.line_key,
        arg_min(scripts.response_key, (calls.is_copy, scripts.response_key)) as response_key
    from responses as calls
    inner join
        responses as scripts
        on calls.previous_item_id = scripts.entry_id and calls.place = scripts.place
    where calls.kind = 'inner_call'
    group by all
),

-- A compaction's call comes just before it. It has no items, unless an ordinary request wrote a summary.
compactions as (
    select
        calls.entry_id,
        compacted.entry_id as compaction_id
    from responses as calls
    inner join responses as compacted on calls.next_boundary_id = compacted.entry_id
    where calls.kind = 'usage'
        and compacted.kind = 'compaction'
        and (compacted.has_text or not calls.follows_item)
),

-- One line for each, however many copies it has.
unbilled_compactions as (
    select arg_min(responses.entry_id, (responses.is_copy, responses.entry_id)) as entry_id
    from responses
    left join compactions on responses.entry_id = compactions.compaction_id
    where responses.kind = 'compaction'
    group by responses.family_id, responses.line_key
    having count(compactions.entry_id) = 0
),

-- The model was idle until this line, which no prompt accompanies.
unprompted_openings as (
    select
        min(entry_id) filter (
            where kind in ('mail', 'notification', 'automatic', 'reply', 'tool_call', 'usage')
        ) as entry_id
    from lines
    where turn_id is not null
    group by pass_id, turn_id
    having not bool_or(kind = 'prompt')
)

select
    responses.entry_id,
    timeline.file_path,
    timeline.thread_id,
    threads.root_session_id,
    nullif(timeline.thread_id, threads.root_session_id) as subagent_id,
    threads.is_subagent,
    threads.subagent_type,
    responses.kind,
    parsed.body_type,
    responses.is_copy,
    responses.is_in_review,
    {{ message_key(
        'codex', 'coalesce(responses.response_key, inner_calls.response_key, responses.line_key)'
    ) }} as message_key,
    {{ message_key('codex', "responses.line_key || ' result'") }} as result_key,
    case
        -- A count is written only after the tools have run, which can take minutes.
        when responses.kind = 'usage' and responses.follows_item then responses.previous_item_at
        -- The first releases give only the time of the header, which would make every tool take no time.
        when responses.kind <> 'tool_output' or not parsed.is_bare then responses.written_at
    end as created_at,
    timeline.project_path,
    timeline.git_branch,
    parsed.prompt,
    responses.has_text,
    parsed.notifier_id,
    parsed.title,
    parsed.error_message,
    parsed.error_info,
    unprompted_openings.entry_id is not null as opens_turn,
    responses.kind = 'usage' and not responses.follows_item and responses.turn_uuid is not null
        as is_lone_usage,
    responses.kind = 'usage' and parsed.body_type = 'turn_aborted' as is_aborted,
    compactions.entry_id is not null as is_compaction_call,
    coalesce(responses.entry_id in (select unbilled.entry_id from unbilled_compactions as unbilled), false)
        as is_unbilled_compaction,
    timeline.model,
    timeline.provider,
    timeline.service_tier,
    usage.input_tokens,
    usage.cache_read_tokens,
    usage.cache_write_tokens,
    usage.output_tokens
from responses
inner join timeline on responses.entry_id = timeline.entry_id
inner join {{ ref('stg_codex__lines') }} as parsed on responses.entry_id = parsed.entry_id
inner join {{ ref('int_codex__threads') }} as threads on timeline.thread_id = threads.thread_id
left join usage on responses.entry_id = usage.entry_id
left join
    inner_calls
    on responses.family_id = inner_calls.family_id and responses.line_key = inner_calls.line_key
left join compactions on responses.entry_id = compactions.entry_id
left join unprompted_openings on responses.entry_id = unprompted_openings.entry_id
where responses.kind not in ('turn_start', 'context')
