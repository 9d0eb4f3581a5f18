{{ config(meta={
    'refresh': 'linked_sessions', 'session_column': 'root_session_id', 'compress': ['clean_text']
}) }}

with responses as (
    select
        responses.entry_id,
        'assistant' as role,
        case when responses.is_reply then 'message' else 'synthetic' end as entry_type,
        'user' as line_trigger,
        responses.is_nested,
        responses.is_reply,
        responses.stop_reason is not null as is_final,
        responses.tokens.output as version,
        responses.is_aborted_mid_stream as is_aborted,
        responses.attribution_agent as subagent_type,
        responses.attribution_skill as skill,
        responses.attribution_mcp_server as mcp_server,
        responses.cache_miss_reason_type as cache_miss_reason,
        responses.nested_subagent_id,
        responses.nested_uuid,
        -- A response keeps its id in every copy, while its uuid, request id and session may all change.
        coalesce(nullif(responses.message_id, ''), nullif(responses.request_id, '')) as response_id,
        streams.stream as variant
    from {{ ref('stg_claude_code__responses') }} as responses
    left join {{ ref('int_claude_code__streams') }} as streams on responses.entry_id = streams.entry_id
    where {{ in_linked_sessions('responses.root_session_id') }}
),

messages as (
    select * from {{ ref('int_claude_code__user_lines') }}
    union all by name
    select * from responses
),

-- The output of `claude -p` names its folder only once.
run_folders as (
    select
        root_session_id,
        arg_min(cwd, entry_id) as cwd
    from {{ ref('stg_claude_code__parsed') }}
    where subtype = 'init' and {{ in_linked_sessions() }}
    group by root_session_id
),

placed as (
    select
        messages.*,
        parsed.file_path,
        parsed.root_session_id,
        coalesce(messages.nested_subagent_id, parsed.subagent_id) as subagent_id,
        parsed.written_at as created_at,
        coalesce(parsed.cwd, run_folders.cwd) as cwd,
        parsed.git_branch,
        parsed.is_sidechain,
        parsed.forked_from_uuid is not null or parsed.forked_from_session_id is not null as is_fork_copy,
        coalesce(
            nullif(messages.nested_uuid, ''),
            nullif(parsed.uuid, ''),
            concat_ws(':', parsed.root_session_id, parsed.written_at, parsed.line_no)
        ) as line_id,
        coalesce(nullif(parsed.forked_from_uuid, ''), line_id) as original_line_id
    from messages
    inner join {{ ref('stg_claude_code__parsed') }} as parsed on messages.entry_id = parsed.entry_id
    left join run_folders on parsed.root_session_id = run_folders.root_session_id
    where {{ in_linked_sessions('parsed.root_session_id') }}
)

select
    * exclude (nested_subagent_id, nested_uuid, response_id, line_id, original_line_id) replace (
        is_sidechain or is_nested or subagent_id is not null as is_sidechain
    ),
    {{ message_key('claude_code', "coalesce(response_id, 'line:' || original_line_id)") }} as message_key,
    -- Some forks give a copied line a new uuid, under which later forks refer to it.
    case
        when role <> 'assistant' and original_line_id <> line_id
            then {{ message_key('claude_code', "'line:' || line_id") }}
    end as alias_key,
    case when variant is not null then original_line_id end as line_key,
    role = 'assistant' as is_partial
from placed
