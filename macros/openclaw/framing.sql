{# A regular expression for a block of channel metadata: a heading, then JSON in a code fence (group 1). #}
{% macro framing_pattern(heading) -%}
    (?ms)^(?:{{ heading }})[^\n]*(?:\(untrusted[^\n]*\):|⟦openclaw:ctx⟧:?)\s*```json\s(.*?)^```[^\S\n]*$\n*
{%- endmacro %}


{# A regular expression for the time stamp or channel envelope that a gateway puts first. #}
{% macro stamp_pattern() -%}
    ^\s*(?:\[(?:[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d\d:\d\d|(?:{{
        'Telegram|WhatsApp|Discord|Slack|Signal|iMessage|BlueBubbles|WebChat|Teams|Matrix|Google Chat|Zalo'
    }}) )[^\]\n]*\]\s*)*
{%- endmacro %}


{# The JSON of a prompt's first block with this heading, or null. #}
{% macro framing_block(text, heading) -%}
    try_cast(
        nullif(regexp_extract(
            regexp_replace({{ text }}, '{{ sessionmart.stamp_pattern() }}', ''),
            '{{ sessionmart.framing_pattern(heading) }}',
            1
        ), '') as json
    )
{%- endmacro %}


{# A prompt without what the gateway added to it. #}
{% macro without_framing(text) -%}
    {%- set headings = 'Conversation info|Sender|Forwarded message context|Thread starter|Replied message'
        ~ '|Chat history since last reply' -%}
    {{ sessionmart.rewritten(text, [
        [sessionmart.stamp_pattern(), ''],
        [sessionmart.framing_pattern(headings), ''],
        ['(?ms)^Untrusted context \\(metadata,.*', ''],
        ['(?m)^(?:\\[message_id:|System: \\[|Current time:|\\[media attached).*\\n?', ''],
        [sessionmart.stamp_pattern(), ''],
        ['\\s+$', ''],
    ]) }}
{%- endmacro %}
