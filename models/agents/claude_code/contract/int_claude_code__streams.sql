{{ config(materialized='ephemeral') }}

-- Some relays give every response the same id and no request id. This finds where each one begins.
with lines as (
    select
        parsed.entry_id,
        parsed.root_session_id,
        parsed.file_path,
        responses.nested_subagent_id,
        parsed.entry_type = 'user' as is_input,
        is_input and parsed.text is not null and parsed.is_meta is not true as is_prompt,
        responses.called_at,
        responses.message_id,
        responses.stop_reason,
        responses.is_reply and nullif(responses.request_id, '') is null as needs_stream,
        responses.tokens.input + responses.tokens.cache_read + responses.tokens.cache_write as prompt_size
    from {{ ref('stg_claude_code__parsed') }} as parsed
    left join {{ ref('stg_claude_code__responses') }} as responses on parsed.entry_id = responses.entry_id
    where
        {{ in_linked_sessions('parsed.root_session_id') }}
        and parsed.root_session_id in (
            select relayed.root_session_id from {{ ref('stg_claude_code__responses') }} as relayed
            where
                {{ in_linked_sessions('relayed.root_session_id') }}
                and relayed.is_reply and nullif(relayed.request_id, '') is null
        )
),

counted as (
    select
        *,
        count(case when is_prompt then 1 end) over so_far as prompts,
        count(case when is_input then 1 end) over so_far as inputs
    from lines
    where is_input or needs_stream
    window so_far as (partition by root_session_id, file_path, nested_subagent_id order by entry_id)
    qualify needs_stream
),

starts as (
    select
        *,
        case
            when lag(entry_id) over same_id is null or prompts > lag(prompts) over same_id then true
            when
                prompt_size in (0, lag(prompt_size) over same_id) or lag(prompt_size) over same_id = 0
                then false
            -- A first line can carry placeholder counts.
            else inputs > lag(inputs) over same_id or lag(stop_reason) over same_id is not null
        end as starts_stream
    from counted
    window
        same_id as (partition by root_session_id, file_path, nested_subagent_id, message_id order by entry_id)
)

-- A copy keeps its time, so this names the stream in every file that holds it.
select
    entry_id,
    last_value(
        case when starts_stream then coalesce(called_at::varchar, root_session_id || ':' || inputs) end
        ignore nulls
    )
        over (partition by root_session_id, file_path, nested_subagent_id, message_id order by entry_id)
        as stream
from starts
