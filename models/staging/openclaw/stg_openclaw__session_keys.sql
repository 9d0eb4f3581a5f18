with index_entries as (
    select
        entry_id,
        payload ->> '$.key' as session_key,
        json_transform(payload -> '$.entry', '{"sessionId": "varchar", "usageFamilySessionIds": ["varchar"]}')
            as entry
    from {{ ref('stg_archive__lines') }}
    where line_type = 'session-key' and file_format = 'openclaw_session_keys'
),

keyed_sessions as (
    select
        entry_id,
        session_key,
        unnest(list_append(entry.usagefamilysessionids, entry.sessionid)) as session_id,
        -- A kind counts in its own position, or before a UUID: a chat may well be named "cron".
        case
            when ends_with(session_key, ':heartbeat') then 'heartbeat'
            when regexp_matches(session_key, '^(agent:[^:]+:)?cron:') then 'cron'
            when regexp_matches(session_key, '^(agent:[^:]+:)?subagent:|:subagent:[0-9a-fA-F-]{36}')
                then 'subagent'
            when regexp_matches(session_key, '^(agent:[^:]+:)?acp:|:acp:[0-9a-fA-F-]{36}') then 'acp'
            else 'user'
        end as session_trigger
    from index_entries
)

select
    session_id,
    session_key,
    session_trigger,
    max(entry_id) over (partition by session_id) as last_entry_id
from keyed_sessions
where session_id is not null and session_key is not null
-- If a person's key also leads to the session, it is theirs: its automated prompts show in their text.
qualify row_number() over (partition by session_id order by session_trigger <> 'user', session_key) = 1
