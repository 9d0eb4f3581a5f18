{{ config(meta={
    'refresh': 'linked_sessions', 'session_column': 'root_session_id', 'compress': ['clean_text']
}) }}

with lines as (
    select
        lines.* exclude (lines.cwd, lines.prompt, lines.channel_fields, lines.usage_json, lines.tool_calls),
        placed.* exclude (placed.entry_id, placed.line_type, placed.written_at, placed.custom_title),
        -- The gateway's own lines: a copy of text sent to a channel, or a notice.
        coalesce(
            lines.provider = 'openclaw' and lines.model in ('delivery-mirror', 'gateway-injected'), false
        )
            as is_mirror,
        usage.* exclude (usage.entry_id)
    from {{ ref('stg_openclaw__placed') }} as placed
    inner join {{ ref('stg_openclaw__lines') }} as lines on placed.entry_id = lines.entry_id
    left join {{ ref('stg_openclaw__usage') }} as usage
        on lines.entry_id = usage.entry_id and lines.provider is distinct from 'openclaw'
    where
        {{ in_linked_sessions('placed.root_session_id') }}
        and lines.line_type in ('message', 'custom_message', 'compaction', 'branch_summary', 'usage')
        and lines.kind is not null
),

-- Sessions whose runs another client made and logged, in files that the archive has too.
logged_elsewhere as (
    select distinct
        session_keys.session_id as root_session_id,
        session_keys.cli_provider
    from {{ ref('stg_openclaw__session_keys') }} as session_keys
    semi join {{ ref('int_agent_lines') }} as other_lines
        on session_keys.cli_session_id = other_lines.session_id and other_lines.agent <> 'openclaw'
    where {{ in_linked_sessions('session_keys.session_id') }}
),

runs as (
    select
        lines.*,
        logged_elsewhere.cli_provider is not null as is_logged_elsewhere,
        -- The step before, leaving out tool results: a prompt, or a reply that this run logged itself.
        last_value(case
            when lines.kind = 'user' or lines.is_run_summary then false
            when lines.kind = 'assistant' and lines.input_tokens + lines.output_tokens > 0 then true
        end ignore nulls) over (
            partition by lines.root_session_id, lines.file_path order by lines.entry_id
            rows between unbounded preceding and 1 preceding
        ) as follows_logged_reply
    from lines
    left join logged_elsewhere
        on lines.root_session_id = logged_elsewhere.root_session_id
            and lines.provider = logged_elsewhere.cli_provider
)

select
    * exclude (model, provider, model_in_use, provider_in_use, is_logged_elsewhere, follows_logged_reply),
    -- A summary of a run repeats the usage of its calls. It is billed only where nothing else records them.
    is_run_summary and coalesce(follows_logged_reply, false) as repeats_replies,
    kind = 'assistant' and not is_mirror and not repeats_replies as is_reply,
    has_counts is not null
    and not repeats_replies
    and not (is_run_summary and is_logged_elsewhere) as has_call,
    -- A compaction's summary is written by the model in use. A tool may have called any model.
    case
        when is_reply or kind = 'usage' then coalesce(model, model_in_use, '')
        when kind in ('compaction', 'branch_summary') and has_call then model_in_use
    end as model,
    case
        when is_reply or kind = 'usage' then coalesce(runs.provider, provider_in_use)
        when kind in ('compaction', 'branch_summary') and has_call then provider_in_use
    end as provider,
    {{ message_key('openclaw', "'openclaw:' || fingerprint") }} as message_key,
    -- A rewrite stamps its copies with the time of the rewrite, which is not when the message ended.
    first_value(line_id) over same_message as first_line_id,
    first_value(created_at) over same_message as first_written_at
from runs
window same_message as (partition by root_session_id, fingerprint order by entry_id)
