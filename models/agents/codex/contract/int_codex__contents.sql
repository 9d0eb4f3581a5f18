{{ config(materialized='tracked_view') }}

{%- set blocks = '[{"type": "varchar", "text": "varchar"}]' %}
{%- set tool_end = '
    "id": "varchar", "type": "varchar", "content": ' ~ blocks ~ ', "command": "json", "changes": "json",
    "arguments": "json", "aggregated_output": "varchar", "stdout": "varchar", "result": "json"
' %}

with parsed as (
    select
        entry_id,
        line_type,
        json_transform(
            payload,
            '{"payload": {
                {{ tool_end }}, "item": { {{ tool_end }}, "tool": "varchar"},
                "message": "varchar", "images": ["varchar"], "local_images": ["varchar"], "summary": {{ blocks }},
                "call_id": "varchar", "name": "varchar", "input": "varchar", "action": "json",
                "invocation": {"tool": "varchar", "arguments": "json"}, "output": "json", "tools": "json"
            }}'
        ).payload as body
    from {{ ref('stg_codex__records') }}
    where line_type in ('response_item', 'event_msg', 'compacted')
),

fields as (
    select
        entry_id,
        body,
        coalesce(body.item.type, body.type, line_type) as body_type,
        coalesce(body.call_id, body.item.id, body.id, md5(coalesce(body.action::varchar, ''))) as call_id,
        line_type = 'event_msg' and starts_with(call_id, 'exec-') as is_inner_call,
        coalesce(body.item.arguments, body.invocation.arguments, body.arguments, body.action) as arguments,
        -- Arguments are JSON inside a string. One with a part set apart has to stay a string to be made whole.
        case
            when not starts_with(arguments, '"') then arguments
            when not contains(arguments, chr(64976)) then try_cast(arguments ->> '$' as json)
        end as parsed_arguments,
        case
            when starts_with(parsed_arguments, '{') then parsed_arguments
            when arguments is not null then json_object('arguments', arguments)
            when coalesce(body.item.command, body.command) is not null
                then json_object('command', coalesce(body.item.command, body.command))
            when coalesce(body.item.changes, body.changes) is not null
                then json_object('changes', coalesce(body.item.changes, body.changes))
            else json_object('input', body.input)
        end as tool_input,
        coalesce(
            case when starts_with(body.output, '[') then json_transform(body.output, '{{ blocks }}') end,
            body.item.content,
            body.content,
            json_transform(coalesce(body.item.result -> '$.content', body.result -> '$.Ok.content'), '{{ blocks }}'),
            [{
                'type': 'text',
                'text': coalesce(
                    body.output ->> '$', body.message, body.tools::varchar, body.item.aggregated_output,
                    body.aggregated_output, body.item.stdout, body.stdout, body.result::varchar
                )
            }]
        ) || list_transform(
            coalesce(body.images, []) || coalesce(body.local_images, []), lambda image: {'type': 'image', 'text': null}
        ) as parts
    from parsed
),

-- An image is kept as a block without its data.
blocks as (
    select
        *,
        to_json(list_transform(
            list_filter(parts, lambda part: part.text is not null or contains(lower(part.type), 'image')),
            lambda part: case
                when part.text is not null then json_object('type', 'text', 'text', part.text)
                else json_object('type', 'image')
            end
        )) as plain_blocks,
        json_array(json_object('type', 'tool_result', 'tool_use_id', call_id, 'content', plain_blocks))
            as result_blocks,
        case
            when is_inner_call or ends_with(body_type, '_call') then json_array(json_object(
                    'type', 'tool_use',
                    'id', call_id,
                    'name', {{ codex_tool_name('coalesce(body.name, body.invocation.tool, body.item.tool)', 'body_type') }},
                    'input', tool_input
                ))
            when ends_with(body_type, '_output') then result_blocks
            when body_type = 'reasoning' then to_json(list_transform(
                    body.summary, lambda part: json_object('type', 'thinking', 'thinking', part.text)
                ))
            when body_type in ('message', 'user_message', 'UserMessage', 'agent_message', 'compacted')
                then plain_blocks
        end as first_blocks
    from fields
)

select
    entry_id,
    unnest(case when is_inner_call then [0, 1] else [0] end) as part_idx,
    unnest(case when is_inner_call then [first_blocks, result_blocks] else [first_blocks] end) as content_blocks
from blocks
where first_blocks is not null
