unit_tests:
  - name: one_line_counts_for_each_message
    description: >
      1-3: a streamed response. 4: its copy in a fork that claims to be older. 5: a side question's replay with more
      output. 6-7: a response that only the fork saw finish. 8-9: unmarked copies, won by the earlier session.
      10-12: a prompt, its renamed copy, and a copy of that.
    model: int_credited_lines
    given:
      - {input: ref('int_changed_sessions'), rows: []}
      - input: ref('int_session_facts')
        rows:
          - {root_session_id: main, started_at: "2026-06-10 09:00:00"}
          - {root_session_id: fork, started_at: "2026-06-10 08:00:00"}
          - {root_session_id: backup, started_at: "2026-06-10 10:00:00"}
      - input: ref('int_agent_messages')
        format: sql
        rows: |
          select
              * replace (md5(message_key)::uuid as message_key, md5(alias_key)::uuid as alias_key),
              0 as part_idx,
              entry_id as position,
              null::varchar as subagent_id,
              null::varchar as variant,
              null::varchar as line_key,
              false as is_nested,
              timestamp '2026-06-10 10:00:00' as created_at
          from (values
              (1, 'a', null, 'main', 'main', false, false, false, 900),
              (2, 'a', null, 'main', 'main', false, false, true, 100),
              (3, 'a', null, 'main', 'main', false, false, true, 100),
              (4, 'a', null, 'fork', 'fork', false, true, true, 100),
              (5, 'a', null, 'main', 'aside', true, false, true, 200),
              (6, 'b', null, 'main', 'main', false, false, false, 5),
              (7, 'b', null, 'fork', 'fork', false, true, true, 50),
              (8, 'c', null, 'backup', 'backup', false, false, true, 10),
              (9, 'c', null, 'main', 'main', false, false, true, 10),
              (10, 'p', null, 'main', 'main', false, false, false, 0),
              (11, 'p', 'q', 'fork', 'fork', false, true, false, 0),
              (12, 'q', 'r', 'backup', 'backup', false, true, false, 0)
          ) as lines (
              entry_id, message_key, alias_key, root_session_id, file_path,
              is_sidechain, is_fork_copy, is_final, version
          )
    expect:
      format: csv
      rows: |
        entry_id,session_id,is_best_in_file,is_counted
        1,main,false,false
        2,main,true,true
        3,main,false,false
        4,main,true,false
        5,main,true,false
        6,main,true,false
        7,main,true,true
        8,main,true,false
        9,main,true,true
        10,main,true,true
        11,main,true,false
