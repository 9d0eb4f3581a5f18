{{ config(meta={'refresh': 'new_lines'}) }}

with index_entries as (
    select
        entry_id,
        payload ->> '$.key' as session_key,
        json_transform(payload -> '$.entry', '{
            "sessionId": "varchar", "usageFamilySessionIds": ["varchar"],
            "cliSessionIds": "map(varchar, varchar)", "cliSessionBindings": "map(varchar, json)"
        }') as entry
    from {{ ref('stg_openclaw__records') }}
    where file_format = 'openclaw_session_keys'
),

keyed_sessions as (
    select
        entry_id,
        session_key,
        unnest(list_distinct(list_append(entry.usageFamilySessionIds, entry.sessionId))) as session_name,
        list_distinct(list_concat(
            map_entries(entry.cliSessionIds),
            [
                { 'key': binding.key, 'value': binding.value ->> '$.sessionId' }
                for binding in map_entries(entry.cliSessionBindings)
            ]
        )) as cli_sessions
    from index_entries
    where session_key is not null
)

select
    keyed_sessions.entry_id,
    {{ session_key('keyed_sessions.session_name') }} as session_id,
    keyed_sessions.session_key,
    -- A kind counts in its own position, or before a UUID: a chat may well be named "cron".
    case
        when ends_with(keyed_sessions.session_key, ':heartbeat') then 'heartbeat'
        when regexp_matches(keyed_sessions.session_key, '^(agent:[^:]+:)?cron:') then 'cron'
        when regexp_matches(
                keyed_sessions.session_key, '^(agent:[^:]+:)?subagent:|:subagent:[0-9a-fA-F-]{36}'
            )
            then 'subagent'
        when
            regexp_matches(keyed_sessions.session_key, '^(agent:[^:]+:)?acp:|:acp:[0-9a-fA-F-]{36}')
            then 'acp'
        else 'user'
    end as session_trigger,
    cli.link.key as cli_provider,
    {{ session_key('cli.link.value') }} as cli_session_id
from keyed_sessions
left join unnest(keyed_sessions.cli_sessions) as cli (link) on true
where session_id is not null
