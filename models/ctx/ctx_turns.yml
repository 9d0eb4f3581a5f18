models:
  - name: int_turns
    description: What ctx_turns stores, with markers in place of long values.
    data_tests:
      - keys:
          arguments:
            unique: [session_id, turn_idx]
            references:
              - {columns: [session_id, user_seq], to: "ref('int_entries')", to_columns: [session_id, seq]}
              - {columns: [session_id, end_seq], to: "ref('int_entries')", to_columns: [session_id, seq]}

  - name: ctx_turns
    description: >
      One row per prompt that a person gave and the model answered. A turn lasts until the next prompt of a person
      or a machine. Totals are safe to sum; they leave out automated work.
    data_tests:
      - keys: {arguments: {unique: [session_id, turn_idx]}, config: {tags: whole_build}}
    columns:
      - {name: session_id, description: The session.}
      - {name: turn_idx, description: "Number of the prompt, from 1. An unanswered prompt leaves a gap."}
      - {name: user_seq, description: The prompt in ctx_session_entries.}
      - {name: end_seq, description: The turn's last reply in ctx_session_entries.}
      - {name: user_text, description: What the person typed.}
      - {name: total_input_tokens, description: Input tokens of the replies outside the cache.}
      - {name: total_output_tokens, description: Output tokens of the replies.}
      - {name: tool_call_count, description: Replies that called at least one tool; ctx_tool_calls has each call.}
      - {name: latency_ms, description: Time from the prompt to the last line of the last reply.}
      - {name: started_at, description: "Time of the prompt, in UTC."}
      - {name: total_cache_read_tokens, description: Tokens that the replies read from the cache.}
      - {name: total_cache_write_tokens, description: Tokens that the replies wrote to the cache.}
      - {name: cost_usd, description: "Cost of the turn's own priced calls in US dollars, without subagents."}
      - {name: delegated_cost_usd, description: "Cost of the subagents that worked for the turn; null if none has a price."}

unit_tests:
  - name: a_turn_sums_its_replies_and_an_unanswered_prompt_has_no_row
    model: int_turns
    given:
      - {input: ref('int_changed_sessions'), rows: []}
      - input: ref('int_messages')
        format: csv
        rows: |
          session_id,seq,turn_idx,opens_stretch,is_reply,clean_text,created_at,ended_at
          s,1,1,true,false,fix it,2026-06-10 09:00:00,2026-06-10 09:00:00
          s,2,1,false,true,,2026-06-10 09:00:01,2026-06-10 09:00:02
          s,3,1,false,true,,2026-06-10 09:00:05,2026-06-10 09:00:08
          s,4,1,false,false,,2026-06-10 09:00:09,2026-06-10 09:00:09
          s,5,2,true,false,never answered,2026-06-10 09:01:00,2026-06-10 09:01:00
          s,6,,true,false,,2026-06-10 09:02:00,2026-06-10 09:02:00
          s,7,,false,true,,2026-06-10 09:02:01,2026-06-10 09:02:01
      - input: ref('int_tool_calls')
        rows:
          - {session_id: s, turn_idx: 1, seq: 2, call_idx: 0}
          - {session_id: s, turn_idx: 1, seq: 2, call_idx: 1}
      - input: ref('billing_events')
        format: csv
        rows: |
          session_id,turn_idx,trigger_source,call_type,input_tokens,cost_usd
          s,1,user,response,1000,0.25
          s,1,,response,500,0.5
          s,1,subagent,response,7000,2
          s,,notification,response,9000,4
    expect:
      format: csv
      rows: |
        turn_idx,user_seq,end_seq,user_text,total_input_tokens,tool_call_count,latency_ms,cost_usd,delegated_cost_usd
        1,1,3,fix it,1500,1,8000,0.75,2
