{# Qwen Code began as a fork of Gemini CLI. Its files differ, but its message parts and its tools are the same. #}

{# The json_transform structure of an array of parts. #}
{% macro gemini_parts_structure() -%}
    [{
        "text": "varchar", "thought": "boolean", "inlineData": {"mimeType": "varchar", "data": "varchar"},
        "functionCall": {"id": "varchar", "name": "varchar", "args": "json"},
        "functionResponse": {"id": "varchar", "name": "varchar", "response": "json"}
    }]
{%- endmacro %}


{# JSON content, which is a string, one part or an array of parts, as a list of parts. #}
{% macro gemini_parts(content) -%}
    json_transform(
        case left({{ content }}, 1)
            when '[' then {{ content }}
            when '"' then json_array(json_object('text', {{ content }}))
            when '{' then json_array({{ content }})
            else '[]'::json
        end,
        '{{ sessionmart.gemini_parts_structure() }}'
    )
{%- endmacro %}


{# The text of a list of parts, less the model's thoughts. #}
{% macro gemini_text(parts) -%}
    coalesce(array_to_string([part.text for part in {{ parts }} if part.thought is not true], chr(10)), '')
{%- endmacro %}


{# The content block of a part that is a thought, text or an image. Null for any other part. #}
{% macro gemini_block(part) -%}
    case
        when {{ part }}.text <> '' and {{ part }}.thought
            then json_object('type', 'thinking', 'thinking', {{ part }}.text)
        when {{ part }}.text <> '' then json_object('type', 'text', 'text', {{ part }}.text)
        when starts_with({{ part }}.inlineData.mimeType, 'image/') then json_object(
            'type', 'image',
            'source', {'type': 'base64', 'media_type': {{ part }}.inlineData.mimeType, 'data': {{ part }}.inlineData.data}
        )
    end
{%- endmacro %}


{# The text of a tool's JSON response. #}
{% macro gemini_response_text(response) -%}
    coalesce({{ response }} ->> '$.error', {{ response }} ->> '$.output', {{ response }} ->> '$')
{%- endmacro %}


{# The response to one of Gemini CLI's `toolCalls`. After a resume, each call holds those of its whole batch. #}
{% macro gemini_response(call) -%}
    coalesce(
        list_filter({{ call }}.result, lambda part: part.functionResponse.id = {{ call }}.id)[1],
        {{ call }}.result[1]
    ).functionResponse.response
{%- endmacro %}
