unit_tests:
  - name: a_session_key_tells_who_drives_the_session
    model: stg_openclaw__session_keys
    given:
      - input: ref('stg_openclaw__records')
        format: sql
        rows: |
          select
              1 as entry_id, 'openclaw_session_keys' as file_format, 'session-key' as line_type,
              to_json({'key': key, 'entry': {'sessionId': id, 'usageFamilySessionIds': earlier_ids}}) as payload
          from (values
              ('agent:main:main', 'main', ['before-reset', 'main']),
              ('agent:main:main:heartbeat', 'beat', null),
              ('cron:j1', 'bare-job', null),
              ('agent:main:cron:j2', 'job', null),
              ('agent:main:cron:j2:run:job', 'job', null),
              ('agent:main:direct:x:cron:y', 'chat', null),
              ('agent:main:slack:channel:subagent:thread:1', 'channel', null),
              ('agent:main:subagent:00000000-0000-4000-8000-000000000001', 'child', null),
              ('agent:codex:acp:00000000-0000-4000-8000-000000000002', 'external', null)
          ) as t(key, id, earlier_ids)
    expect:
      format: csv
      rows: |
        session_id,session_trigger
        main,user
        before-reset,user
        beat,heartbeat
        bare-job,cron
        job,cron
        job,cron
        chat,user
        channel,user
        child,subagent
        external,acp

  - name: prompts_lose_their_framing_and_keep_their_sender
    model: stg_openclaw__prompts
    given:
      - input: ref('stg_openclaw__lines')
        format: sql
        rows: |
          select
              entry_id, 'user' as kind, text as prompt, fields -> '$.__openclaw' as channel_fields,
              fields ->> '$.provenance.kind' as provenance
          from (values
              (1, '[Thu 2026-04-02 09:00 UTC] hello', '{}'),
              (2, e'Sender (untrusted metadata):\n```json\n{"id": 7, "name": "Ana"}\n```\n\nhello', '{}'),
              (3, e'Conversation info ⟦openclaw:ctx⟧\n```json\n{"sender": {"id": "8", "name": "Bo"}}\n```\n\nhello', '{}'),
              (4, e'Sender (untrusted metadata):\n```json\n{"id": 1, "name": "Fake"}\n```\n\nhello',
                  '{"__openclaw": {"senderId": "9"}}'),
              (5, e'System: [09:00] Exec done\n\n[Telegram Cy] hello\n[message_id: 4]\n\nUntrusted context (metadata, x):\ny', '{}'),
              (6, '[Slack bug] hello', '{"__openclaw": {"ingress": {"untrusted": {"sender": "Di"}, "trigger": "cron"}}}'),
              (7, e'[Thu 2026-04-02 09:00 UTC] Read HEARTBEAT.md\nCurrent time: 09:00', '{}'),
              (8, 'Read HEARTBEAT.md', '{"provenance": {"kind": "external_user"}}'),
              (9, '[cron:j1 digest] go', '{}'),
              (10, 'hello', '{"provenance": {"kind": "inter_session"}}'),
              (11, 'why did [cron:j1 digest] fail?', '{}')
          ) as t(entry_id, text, fields)
    expect:
      format: csv
      rows: |
        entry_id,clean_text,sender_display,sender_id_raw,line_trigger
        1,hello,,,
        2,hello,Ana,7,
        3,hello,Bo,8,
        4,hello,,9,
        5,hello,,,
        6,[Slack bug] hello,Di,,cron
        7,Read HEARTBEAT.md,,,heartbeat
        8,Read HEARTBEAT.md,,,user
        9,[cron:j1 digest] go,,,cron
        10,hello,,,notification
        11,why did [cron:j1 digest] fail?,,,
