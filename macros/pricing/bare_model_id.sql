{% macro bare_model_id(model) -%}
    list_reduce(
        [
            -- A context marker: claude-opus-4-6[1m]
            ['\[\w+\]$', ''],
            -- A gateway's or Bedrock's prefix. An application profile's ARN names no model, so it stays whole.
            ['^(?:.*/)?(?:[a-z-]+\.)?(?:anthropic\.)?(claude-)', '\1'],
            ['^[^:]*/', ''],
            -- What follows a Claude id: fast variant, Vertex date, Bedrock version, date.
            ['^(claude-.+?)(?:[-.]0)?(?:-fast)?(?:-\d{8}|-latest)?(?:-v\d+(?::\w+)*)?(?:@\w+)?(?:-fast)?$', '\1'],
            -- A snapshot date on another vendor's id: gpt-5-2025-08-07
            ['-\d{4}-\d{2}-\d{2}$', ''],
            -- Dots in a Claude version: claude-sonnet-4.6
            ['^(claude-[^.]*)\.', '\1-']
        ],
        lambda id, rewrite: [regexp_replace(id[1], rewrite[1], rewrite[2])],
        [lower(trim({{ model }}))]
    )[1]
{%- endmacro %}
