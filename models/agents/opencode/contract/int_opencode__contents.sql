{{ config(materialized='tracked_view') }}

with records as (
    select
        entry_id,
        json_transform(
            payload,
            '{"row": {"id": "varchar", "data": {
                "content": [{ {{ opencode_part_fields() }} }], {{ opencode_part_fields() }},
                "summary": "json", "command": "varchar", "mime": "varchar", "url": "varchar"
            }}}'
        ).row as line,
        line['data'] as body
    from {{ ref('stg_opencode__records') }}
    where store in ('file', 'part', 'session_message')
),

blocks as (
    select
        entry_id,
        coalesce(body.content, [body]) as parts,
        [
            case
                when part.type = 'tool'
                    then json_object(
                            'type', 'tool_use',
                            'id', coalesce(part.callID, part.id, line.id),
                            'name', coalesce(part.tool, part.name),
                            'input', part.state.input
                        )
                when part.type = 'reasoning' then json_object('type', 'thinking', 'thinking', part.text)
                when part.text is not null then json_object('type', 'text', 'text', part.text)
                when starts_with(body.summary, '"') then json_object('type', 'text', 'text', body.summary)
                when body.command is not null then json_object('type', 'text', 'text', body.command)
                when starts_with(body.url, 'data:image/') then json_object(
                        'type', 'image',
                        'source',
                        { 'type': 'base64', 'media_type': body.mime, 'data': split_part(body.url, ',', 2) }
                    )
            end
            for part in parts
        ] as own_blocks,
        [
            case when part.type = 'tool' then json_array(json_object(
                        'type', 'tool_result',
                        'tool_use_id', coalesce(part.callID, part.id, line.id),
                        'content', coalesce(
                            {{ opencode_error_text('part.state.error') }},
                            part.state.output,
                            array_to_string([item.text for item in part.state.content], chr(10))
                        ),
                        'is_error', {{ opencode_outcome('part.state') }} <> 'ok'
                    ))
            end
            for part in parts
        ] as results,
        list_prepend(to_json([block for block in own_blocks if block is not null]), results) as contents
    from records
),

contents as (
    select
        entry_id,
        unnest(range(len(contents))) as part_idx,
        unnest(contents) as content_blocks
    from blocks
)

select * from contents
where content_blocks <> '[]'
