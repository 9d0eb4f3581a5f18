with parsed as (
    select
        entry_id,
        json_transform(payload, '{
            "hookInfos": [{
                "command": "varchar",
                "durationMs": "bigint",
                "promptText": "varchar"
            }]
        }').hookInfos as hooks
    from {{ ref('stg_claude_code__lines') }}
    where entry_type = 'system'
),

numbered as (
    select
        entry_id,
        cast(generate_subscripts(hooks, 1) - 1 as integer) as "position",
        unnest(hooks) as hook
    from parsed
)

select
    entry_id,
    "position",
    hook.command,
    hook.durationMs as duration_ms,
    hook.promptText as prompt_text
from numbered
