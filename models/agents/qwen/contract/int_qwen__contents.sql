{{ config(materialized='tracked_view') }}

with lines as (
    select
        entry_id,
        json_transform(
            payload,
            '{
                "message": {"parts": {{ gemini_parts_structure() }}},
                "toolCallResult": {"callId": "varchar", "status": "varchar"},
                "systemPayload": {"compressedHistory": [{"parts": {{ gemini_parts_structure() }}}]}
            }'
        ) as line
    from {{ ref('stg_qwen__records') }}
),

blocks as (
    select
        entry_id,
        [
            case
                when part.functionCall is not null
                    then json_object(
                            'type', 'tool_use',
                            'id', part.functionCall.id,
                            'name', part.functionCall.name,
                            'input', part.functionCall.args
                        )
                when part.functionResponse is not null
                    then json_object(
                            'type', 'tool_result',
                            'tool_use_id', coalesce(line.toolCallResult.callId, part.functionResponse.id),
                            'content', {{ gemini_response_text('part.functionResponse.response') }},
                            'is_error',
                            {{ gemini_outcome(
                                'line.toolCallResult.status', 'part.functionResponse.response'
                            ) }} <> 'ok'
                        )
                else {{ gemini_block('part') }}
            end
            -- A compressed history opens with its summary. The rest repeats earlier messages.
            for part in coalesce(line.message.parts, line.systemPayload.compressedHistory[1].parts)
        ] as blocks
    from lines
)

select
    entry_id,
    to_json([block for block in blocks if block is not null]) as content_blocks
from blocks
where blocks is not null
