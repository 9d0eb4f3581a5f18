unit_tests:
  - name: a_longer_cache_lifetime_is_net_of_its_price
    description: >
      Reads cost $0.50 a million, five-minute writes $6.25 and one-hour writes $10. An hour would have cost $3.75 more
      on the first call's 100,000 tokens and the second's 20,000 new ones, and saved $5.75 on its 100,000 old ones.
      After two hours no lifetime helps; of that call's 120,000 lost tokens, 80,000 lie above a compacted context.
    model: int_call_savings
    given:
      - input: ref('billing_events')
        format: csv
        rows: |
          event_id,seq,agent,cost_usd,context_tokens,cache_write_tokens,cache_write_1h_tokens,cache_read_usd_per_mtok,cache_write_5m_usd_per_mtok,cache_write_1h_usd_per_mtok
          first,1,claude_code,1,100000,100000,0,0.5,6.25,10
          pause,2,claude_code,1,120000,120000,0,0.5,6.25,10
          night,3,claude_code,1,120000,120000,120000,0.5,6.25,10
      - input: ref('cache_breaks')
        rows:
          - {event_id: pause, cause: idle, idle_ms: 600000, missed_tokens: 100000, extra_cost_usd: 0.575}
          - {event_id: night, cause: idle, idle_ms: 7200000, missed_tokens: 120000, extra_cost_usd: 1.14}
      - {input: ref('int_context_calls'), rows: []}
      - {input: ref('int_prices'), rows: []}
    expect:
      format: csv
      rows: |
        seq,advice,is_occurrence,saving_usd
        1,cache_lifetime,false,-0.375
        2,cache_lifetime,true,0.5
        3,cold_resume,true,0.76

  - name: long_contexts_subagents_and_fast_mode
    description: >
      Compacting at 150,000 drops 110,000 tokens, read at $0.50 a million: $0.055 a call. The compaction reads 150,000
      ($0.075), writes 5,000 at $25 ($0.125) and caches 40,000 at $5.75 above a read ($0.23). The subagent's call would
      cost $0.02 + $0.01 on the newest Sonnet. Fast mode costs six times the standard rate.
    model: int_call_savings
    given:
      - input: ref('billing_events')
        format: csv
        rows: |
          event_id,seq,agent,call_type,trigger_source,price_key,is_fast,context_tokens,input_tokens,output_tokens,cache_read_tokens,cache_write_tokens,cache_write_1h_tokens,input_cost_usd,output_cost_usd,cache_read_cost_usd,cache_write_cost_usd,cost_usd
          short,1,codex,response,user,big,false,150000,0,1000,140000,10000,0,0,0.025,0.07,0.0625,0.1575
          long,2,codex,response,user,big,false,160000,0,1000,150000,10000,0,0,0.025,0.075,0.0625,0.1625
          longer,3,codex,response,user,big,false,170000,0,1000,160000,10000,0,0,0.025,0.08,0.0625,0.1675
          sub,4,claude_code,response,subagent,claude-opus-4-6,false,10000,10000,1000,0,0,0,0.05,0.025,0,0,0.075
          cheap,5,claude_code,response,subagent,claude-sonnet-4-6,false,10000,10000,1000,0,0,0,0.03,0.015,0,0,0.045
          fast,6,claude_code,response,user,claude-opus-4-6,true,10000,10000,1000,0,0,0,0.3,0.15,0,0,0.45
      - {input: ref('cache_breaks'), rows: []}
      - input: ref('int_context_calls')
        rows: [{event_id: short, call_idx: 1}, {event_id: long, call_idx: 2}, {event_id: longer, call_idx: 3}]
      - input: ref('int_prices')
        format: csv
        rows: |
          price_key,valid_from,input,output,cache_read,cache_write_5m,cache_write_1h,fast_multiplier
          claude-opus-4-6,2026-01-01,5,25,0.5,6.25,10,6
          claude-sonnet-4-6,2026-01-01,3,15,0.3,3.75,6,
          claude-sonnet-5,2026-01-01,2,10,0.2,2.5,4,
    expect:
      format: csv
      rows: |
        seq,advice,saving_usd
        2,long_context,-0.375
        3,long_context,0.055
        4,subagent_model,0.045
        6,fast_mode,0.375

  - name: large_results_repeated_reads_and_startup
    description: >
      Of a start-up of 40,000 tokens, 25,000 are allowed and 5,000 are the prompt. A result of 20,000 tokens is three
      quarters too large, unless its text is too short to be that size. Of four reads of one file, only the second
      repeats the first: the third has another text, and the fourth follows an edit.
    model: int_item_savings
    given:
      - input: ref('context_costs')
        format: csv
        rows: |
          session_id,ctx_session_id,item_idx,seq,source,tokens,cost_usd,is_first_day
          s,s,1,2,startup,40000,2,true
          s,s,2,3,tool_result,20000,1,true
          s,s,3,5,tool_result,20000,1,true
          s,s,4,7,tool_result,100,0.4,true
          s,s,5,9,tool_result,100,0.3,true
          s,s,6,11,tool_result,100,0.2,true
          s,s,7,15,tool_result,100,0.1,true
          fork,fork,1,2,startup,90000,2,true
      - input: ref('int_context_items')
        format: csv
        rows: |
          ctx_session_id,context_idx,item_idx,seq,tool_use_id
          s,1,4,7,first
          s,1,5,9,again
          s,1,6,11,part
          s,1,7,15,edited
      - input: ref('int_entries')
        format: csv
        rows: |
          session_id,seq,role,entry_type,text_chars,content_text
          s,1,user,message,20000,
          s,3,toolResult,message,80000,
          s,5,toolResult,message,300,
          s,7,toolResult,message,3,abc
          s,9,toolResult,message,3,abc
          s,11,toolResult,message,3,def
          s,15,toolResult,message,3,abc
          fork,1,user,message,10,
      - input: ref('ctx_tool_calls')
        format: csv
        rows: |
          session_id,seq,result_seq,tool_use_id,tool_kind,target_path,outcome
          s,6,7,first,read,a.py,ok
          s,8,9,again,read,a.py,ok
          s,10,11,part,read,a.py,ok
          s,12,13,edit,edit,a.py,ok
          s,14,15,edited,read,a.py,ok
      - input: ref('int_credited_lines')
        rows: [{root_session_id: s, holder_session_id: fork}]
    expect:
      format: csv
      rows: |
        seq,advice,saving_usd
        2,startup_context,0.5
        3,oversized_result,0.75
        9,repeated_read,0.3
