with entries as not materialized (
    select * from {{ ref('ctx_session_entries') }}
    where {{ in_changed_sessions() }}
),

messages as not materialized (
    select * from {{ ref('int_messages') }}
    where {{ in_changed_sessions() }}
),

responses as (
    select
        session_id,
        seq,
        json_transform(content_blocks, '[{
            "type": "VARCHAR", "id": "VARCHAR", "name": "VARCHAR",
            "input": {"file_path": "VARCHAR", "notebook_path": "VARCHAR", "path": "VARCHAR"},
            "arguments": {"file_path": "VARCHAR", "path": "VARCHAR"}
        }]') as blocks
    from entries
    where role = 'assistant'
),

blocks as (
    select
        session_id,
        seq,
        unnest(range(len(blocks)))::integer as call_idx,
        unnest(blocks) as block
    from responses
),

-- A call starts at its own line, which can be well after the first line of its response.
call_times as (
    select
        message_key,
        tool_use_id,
        min(created_at) as called_at
    from (
        select
            lines.message_key,
            unnest(lines.tool_use_ids) as tool_use_id,
            lines.created_at
        from {{ ref('int_message_lines') }} as lines
        semi join messages on lines.message_key = messages.message_key
        where lines.role = 'assistant'
    )
    group by all
),

calls as (
    select
        blocks.*,
        messages.root_session_id,
        messages.turn_idx,
        messages.project,
        coalesce(call_times.called_at, messages.created_at) as called_at
    from blocks
    inner join messages on blocks.session_id = messages.session_id and blocks.seq = messages.seq
    left join call_times
        on messages.message_key = call_times.message_key and blocks.block.id = call_times.tool_use_id
    where blocks.block.type in ('tool_use', 'toolCall', 'toolUse', 'functionCall', 'tool_call', 'toolcall')
),

result_sizes as (
    select
        session_id,
        seq,
        -- One line can answer several calls, each in a block of its own.
        case
            when contains(content_blocks, '},{') and contains(content_blocks, '"type":"tool_result"')
                then
                    [
                        length({{ text_of('block.content') }})
                        for block in json_transform(
                            content_blocks, '[{"type": "VARCHAR", "content": "JSON"}]'
                        )
                        if block.type = 'tool_result'
                    ]
            else [length(content_text)]
        end as sizes
    from entries
    where role = 'toolResult'
),

results as (
    select
        messages.session_id,
        messages.seq,
        messages.created_at,
        messages.failed_tool_use_ids,
        unnest(messages.answered_tool_use_ids) as tool_use_id,
        unnest(result_sizes.sizes) as result_chars
    from messages
    inner join result_sizes
        on messages.session_id = result_sizes.session_id and messages.seq = result_sizes.seq
)

select
    calls.session_id,
    calls.seq,
    calls.call_idx,
    calls.block.name as tool_name,
    calls.block.id as tool_use_id,
    case
        when results.seq is not null
            then coalesce(list_contains(results.failed_tool_use_ids, results.tool_use_id), false)
    end as is_error,
    date_diff('millisecond', calls.called_at, results.created_at) as duration_ms,
    case when results.seq is not null then coalesce(results.result_chars, 0) end as result_chars,
    calls.called_at,
    coalesce(
        calls.block.input.file_path,
        calls.block.input.notebook_path,
        calls.block.input.path,
        calls.block.arguments.file_path,
        calls.block.arguments.path
    ) as target_path,
    calls.root_session_id,
    calls.turn_idx,
    calls.project
from calls
-- The next result with the call's id, since some providers use an id again in later responses.
asof left join results
    on calls.session_id = results.session_id
        and calls.block.id = results.tool_use_id
        and calls.seq < results.seq
