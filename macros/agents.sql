{# Each agent, with the relations of models/core/contract that its folder provides as `int_<agent>__<relation>`. #}
{% macro agents() %}
    {% set conversation = ['lines', 'messages', 'contents', 'tool_calls', 'tool_results', 'calls', 'facts'] %}
    {{ return({
        'claude_code': conversation + ['errors'],
        'codex': conversation + ['errors', 'limits'],
        'copilot': conversation + ['errors'],
        'openclaw': conversation + ['errors'],
        'gemini': conversation + ['errors'],
        'qwen': conversation + ['errors'],
        'opencode': conversation + ['errors'],
    }) }}
{% endmacro %}
