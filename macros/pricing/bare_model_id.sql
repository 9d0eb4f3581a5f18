{% macro bare_model_id(model) -%}
    {#- claude-opus-4-6[1m] -#}
    {%- set context_marker = ['\\[\\w+\\]$', ''] -%}
    {#- anthropic--claude-4.5-sonnet -#}
    {%- set proxy_prefix = ['(^|/)[\\w.-]+?--', '\\1'] -%}
    {#- claude-opus-4-6-thinking, claude-opus-4.6-1m. On other vendors' ids, -thinking is part of the name. -#}
    {%- set claude_mode = ['(claude-.+?)(?:[-:]thinking|-1m)+\\b', '\\1'] -%}
    {#- bedrock/us.anthropic.claude-... -#}
    {%- set claude_prefix = ['^(?:.*/)?(?:[a-z-]+\\.)?(?:anthropic\\.)?(claude-)', '\\1'] -%}
    {#- openai/gpt-5. The ARN of an application profile names no model, so it stays whole. -#}
    {%- set gateway_prefix = ['^[^:]*/', ''] -%}
    {#- -0, -fast, -20250929, -latest, Bedrock's -v1:0, Vertex's @20250929 -#}
    {%- set claude_suffix = [
        '^(claude-.+?)(?:[-.]0)?(?:-fast)?(?:-\\d{8}|-latest)?(?:-v\\d+(?::\\w+)*)?(?:@\\w+)?(?:-fast)?$', '\\1'
    ] -%}
    {#- gpt-5-2025-08-07 -#}
    {%- set snapshot_date = ['-\\d{4}-\\d{2}-\\d{2}$', ''] -%}
    {#- claude-sonnet-4.6 -#}
    {%- set claude_dot = ['^(claude-[^.]*)\\.', '\\1-'] -%}
    {{ sessionmart.rewritten(
        'lower(trim(' ~ model ~ '))',
        [
            context_marker, proxy_prefix, claude_mode, claude_prefix, gateway_prefix, claude_suffix,
            snapshot_date, claude_dot
        ]
    ) }}
{%- endmacro %}
