{{ config(materialized='tracked_view') }}

{%- set image -%}
    "type": "varchar", "mimeType": "varchar", "data": "varchar", "source": {"media_type": "varchar", "data": "varchar"}
{%- endset %}

with contents as (
    select
        entry_id,
        part_idx,
        json_transform(content_blocks, '[{ {{ image }}, "content": [{ {{ image }} }] }]') as blocks
    from {{ ref('int_agent_contents') }}
),

-- An image is a block of the message, or of a tool result in it.
found as (
    select
        entry_id,
        part_idx,
        list_filter(
            flatten(list_transform(blocks, lambda block: coalesce(
                block.content,
                [
                    {
                        'type': block.type,
                        'mimeType': block.mimetype,
                        'data': block.data,
                        'source': block.source
                    }
                ]
            ))),
            lambda block: block.type = 'image'
        ) as images
    from contents
),

images as (
    select
        entry_id,
        part_idx,
        generate_subscripts(images, 1) - 1 as image_idx,
        unnest([coalesce(image.source.media_type, image.mimetype) for image in images]) as media_type,
        unnest([coalesce(image.source.data, image.data) for image in images]) as data
    from found
)

{{ with_whole_values('images', 'data') }}
