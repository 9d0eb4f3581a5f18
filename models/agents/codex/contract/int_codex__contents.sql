{{ config(materialized='tracked_view') }}

{%- set parts = '[{"type": "varchar", "text": "varchar"}]' %}
{%- set tool_end = '
    "id": "varchar", "type": "varchar", "content": ' ~ parts ~ ', "command": "json", "changes": "json",
    "arguments": "json", "aggregated_output": "varchar", "stdout": "varchar", "result": "json"
' %}

with parsed as (
    select
        entry_id,
        line_type,
        -- Read on its own, so that a filter on it does not parse the rest.
        contains(payload, '_output"') and ends_with(payload ->> '$.payload.type', '_output') as is_output,
        json_transform(
            payload,
            '{"payload": {
                {{ tool_end }}, "item": { {{ tool_end }}, "tool": "varchar"},
                "message": "varchar", "images": ["varchar"], "local_images": ["varchar"],
                "summary": {{ parts }}, "call_id": "varchar", "name": "varchar", "input": "varchar",
                "action": "json", "invocation": {"tool": "varchar", "arguments": "json"},
                "output": "varchar", "tools": "varchar"
            }}'
        ).payload as body
    from {{ ref('stg_codex__records') }}
    where case line_type
            -- Only prompts and the calls of scripts have content. This spares parsing the other events.
            when 'event_msg' then regexp_matches(payload, '"(user_message"|UserMessage"|exec-)')
            else line_type in ('response_item', 'compacted')
        end
),

fields as (
    select
        entry_id,
        is_output,
        body,
        coalesce(body.item.type, body.type, line_type) as body_type,
        coalesce(body.call_id, body.item.id, body.id, md5(coalesce(body.action::varchar, ''))) as call_id,
        coalesce(body.name, body.invocation.tool, body.item.tool) as tool_name,
        line_type = 'event_msg' and starts_with(call_id, 'exec-') as is_inner_call,
        coalesce(body.item.arguments, body.invocation.arguments, body.arguments, body.action) as arguments,
        coalesce(
            body.item.content,
            body.content,
            -- An output is a string or a list of parts.
            case
                when regexp_matches(body.output, '^\[\{.*"type":"(input_|output_|encrypted_)')
                    then json_transform(try_cast(body.output as json), '{{ parts }}')
            end,
            json_transform(
                coalesce(body.item.result -> '$.content', body.result -> '$.Ok.content'), '{{ parts }}'
            ),
            [{
                'type': 'text',
                'text': coalesce(
                    body.output, body.message, body.tools, body.item.aggregated_output,
                    body.aggregated_output, body.item.stdout, body.stdout, body.result::varchar
                )
            }] || list_transform(
                coalesce(body.images, []) || coalesce(body.local_images, []),
                lambda image: { 'type': 'image', 'text': null }
            )
        ) as parts
    from parsed
),

-- The event of a tool that a script called is both the call and its result.
messages as (
    select
        *,
        unnest(case when is_inner_call then [0, 1] else [0] end) as part_idx,
        -- An image is kept as a block without its data.
        list_transform(
            list_filter(parts, lambda part: part.text is not null or part.type ilike '%image%'),
            lambda part: {
                'type': case when part.text is null then 'image' else 'text' end, 'text': part.text
            }
        ) as plain_blocks,
        -- Arguments are JSON inside a string, which has to stay one if a part of it is set apart.
        case
            when not starts_with(arguments, '"') then arguments
            when not contains(arguments, {{ long_value_mark() }}) then try_cast(arguments ->> '$' as json)
        end as parsed_arguments
    from fields
)

select
    entry_id,
    part_idx,
    case
        when part_idx = 1 or is_output
            then to_json([{ 'type': 'tool_result', 'tool_use_id': call_id, 'content': plain_blocks }])
        when is_inner_call or ends_with(body_type, '_call')
            then to_json([{
                    'type': 'tool_use',
                    'id': call_id,
                    'name': {{ codex_tool_name('tool_name', 'body_type') }},
                    'input': case
                        when starts_with(parsed_arguments, '{') then parsed_arguments
                        when arguments is not null then json_object('arguments', arguments)
                        when coalesce(body.item.command, body.command) is not null
                            then json_object('command', coalesce(body.item.command, body.command))
                        when coalesce(body.item.changes, body.changes) is not null
                            then json_object('changes', coalesce(body.item.changes, body.changes))
                        else json_object('input', body.input)
                    end
                }])
        when body_type = 'reasoning'
            then to_json(
                    list_transform(body.summary, lambda part: { 'type': 'thinking', 'thinking': part.text })
                )
        else to_json(plain_blocks)
    end as content_blocks,
    is_output as is_whole
from messages
