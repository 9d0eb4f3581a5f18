-- Where the agents meet: from here on, nothing depends on a transcript's format.
with lines as (
    select * from {{ ref('int_claude_code__message_lines') }}
    union all by name
    select * from {{ ref('stg_openclaw__message_lines') }}
)

select
    * replace (
        md5(agent || message_key)::uuid as message_key,
        md5(agent || alias_key)::uuid as alias_key,
        coalesce(opens_stretch, false) as opens_stretch,
        coalesce(is_sidechain, false) as is_sidechain,
        coalesce(is_fork_copy, false) as is_fork_copy,
        coalesce(is_nested, false) as is_nested,
        coalesce(is_reply, false) as is_reply,
        coalesce(is_final, false) as is_final,
        coalesce(is_aborted, false) as is_aborted
    ),
    concat_ws(':subagent:', root_session_id, subagent_id) as session_id
from lines
