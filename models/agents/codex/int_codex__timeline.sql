{{ config(meta={'refresh': 'linked_sessions', 'session_column': 'thread_id'}) }}

-- Few lines say where they stand. Each takes the turn, the model and the rest from the lines before it.
with lines as (
    select
        parsed.entry_id,
        parsed.file_path,
        parsed.line_no,
        parsed.kind,
        parsed.written_at,
        parsed.turn_id,
        parsed.turn_started_at,
        parsed.model,
        parsed.service_tier,
        parsed.cwd,
        parsed.git_branch,
        parsed.provider,
        parsed.named_thread_id,
        coalesce(parsed.header.forked_from_id, parsed.header.history_base_id) is not null as inherits_totals,
        placed.session_id as thread_id
    from {{ ref('stg_codex__lines') }} as parsed
    inner join {{ ref('int_codex__lines') }} as placed on parsed.entry_id = placed.entry_id
    where parsed.kind is not null and {{ in_linked_sessions('placed.session_id') }}
        and (parsed.kind <> 'header' or parsed.named_thread_id = placed.session_id)
),

-- A pass is one reading of a thread from its top. A migration rewrites the file, which makes a second one.
pass_starts as (
    select
        *,
        lag(entry_id) over in_file is null
        or (
            kind = 'header'
            and (line_no <= lag(line_no) over in_file or written_at < lag(written_at) over in_file)
        )
            as starts_pass
    from lines
    window in_file as (partition by thread_id, file_path order by entry_id)
),

passes as (
    select
        *,
        max(case when starts_pass then entry_id end) over so_far as pass_id,
        -- A review that is cut off may write no end.
        coalesce(last_value(
            case when kind in ('review_start', 'review_end', 'abort', 'context') then kind end ignore nulls
        ) over so_far = 'review_start', false) as is_in_review
    from pass_starts
    window so_far as (partition by thread_id, file_path order by entry_id rows unbounded preceding)
),

carried as (
    select
        entry_id,
        file_path,
        pass_id,
        thread_id,
        kind,
        named_thread_id,
        last_value(written_at ignore nulls) over so_far as written_at,
        last_value(turn_id ignore nulls) over so_far as turn_id,
        last_value(case when kind = 'turn_start' then [turn_started_at] end ignore nulls) over so_far
            as turn_start,
        coalesce(
            case when kind = 'record' then model end,
            last_value(case when kind = 'context' then model end ignore nulls) over so_far,
            first_value(model ignore nulls) over whole_pass
        ) as model,
        last_value(service_tier ignore nulls) over so_far as service_tier,
        last_value(provider ignore nulls) over so_far as provider,
        last_value(git_branch ignore nulls) over so_far as git_branch,
        first_value(cwd ignore nulls) over whole_pass as project_path,
        last_value(cwd ignore nulls) over so_far as cwd,
        first_value(inherits_totals) over so_far as inherits_totals,
        is_in_review
    from passes
    -- The reviewer's turn is announced in the parent's file too.
    where not (kind = 'turn_start' and is_in_review)
    window
        so_far as (partition by pass_id order by entry_id rows unbounded preceding),
        whole_pass as (
            partition by pass_id order by entry_id rows between unbounded preceding and unbounded following
        )
),

threads as (
    select * from {{ ref('int_codex__threads') }}
    where {{ in_linked_sessions('thread_id') }}
),

turn_owners as (
    select
        threads.family_id,
        turns.turn_id,
        arg_min(threads.thread_id, (threads.started_at, threads.thread_id)) as thread_id
    from (
        select distinct
            thread_id,
            turn_id
        from carried
    ) as turns
    inner join threads on turns.thread_id = threads.thread_id
    where regexp_full_match(turns.turn_id, '[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}')
    group by all
)

select
    carried.* exclude (carried.named_thread_id, carried.turn_start),
    threads.family_id,
    -- Some releases number their turns from 0 in each run. Only a UUID tells a turn from all others.
    turn_owners.turn_id as turn_uuid,
    -- A copy has a new time, but keeps its turn's id and start, which is in whole seconds.
    coalesce(
        carried.named_thread_id <> carried.thread_id
        or (
            threads.inherits_history
            and (
                turn_owners.thread_id <> carried.thread_id
                or date_diff('millisecond', carried.turn_start[1], threads.started_at) >= 1000
            )
        ),
        false
    ) as is_copy
from carried
inner join threads on carried.thread_id = threads.thread_id
left join turn_owners on threads.family_id = turn_owners.family_id and carried.turn_id = turn_owners.turn_id
-- Turns imported from another agent are billed and shown as that agent's.
where coalesce(carried.turn_id, '') not like 'external-import-turn-%'
