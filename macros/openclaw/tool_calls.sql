{# The tool calls among a reply's parsed blocks, with the arguments that the contract asks for. #}
{% macro openclaw_tool_calls(blocks) -%}
    list_filter(
        list_transform({{ sessionmart.numbered(blocks) }}, lambda block: {
            'is_call': lower(replace(block.type, '_', '')) in ('toolcall', 'tooluse', 'functioncall'),
            'block_idx': block.place - 1,
            'id': block.id,
            'name': block.name,
            'arguments': json_transform(coalesce(block.arguments, block.input), '{
                "file_path": "varchar", "path": "varchar", "command": "varchar", "content": "varchar",
                "oldText": "varchar", "newText": "varchar", "edits": [{"oldText": "varchar", "newText": "varchar"}]
            }')
        }),
        lambda block: block.is_call
    )
{%- endmacro %}
