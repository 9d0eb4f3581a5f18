unit_tests:
  - name: a_context_starts_afresh_or_shrinks
    description: >
      Afresh at a compaction, at a fall to under half, and in a subagent. A smaller fall shrinks it. A row that is no
      single call is passed over.
    model: int_context_calls
    given:
      - input: ref('billing_events')
        format: csv
        rows: |
          event_id,ctx_session_id,seq,call_type,context_tokens,is_aggregate,lacks_input
          a,main,2,response,1000,false,false
          b,main,4,response,5000,false,false
          sum,main,5,response,9000,true,false
          blind,main,6,response,9000,false,true
          advisor,main,7,advisor,9000,false,false
          shrunk,main,7,response,4000,false,false
          compacted,main,9,response,4500,false,false
          cleared,main,11,response,2000,false,false
          delegated,sub,2,response,700,false,false
      - input: ref('int_entries')
        rows:
          - {session_id: main, seq: 8, entry_type: compact_summary}
    expect:
      format: csv
      rows: |
        event_id,context_idx,opens_context,compaction_seq,previous_context_tokens
        a,1,true,,
        b,1,false,,1000
        shrunk,1,false,,5000
        compacted,2,true,8,4000
        cleared,3,true,,4500
        delegated,1,true,,

  - name: growth_less_the_reply_is_shared_by_length
    description: >
      The second call grew by 4,100: 100 of reply, and 4,000 for results of 300 and 100 characters. The third grew by
      less than the reply. Nothing arrived before the fourth. After the compaction, 1,000 is start-up again and the
      other 600 go to a summary and a prompt of 20 and 10 characters; the result before it was never sent.
    model: int_context_items
    given:
      - input: ref('int_context_calls')
        format: csv
        rows: |
          ctx_session_id,call_idx,seq,previous_seq,opens_context,compaction_seq,context_tokens,previous_context_tokens,previous_output_tokens,first_context_tokens,tokens_per_place
          s,1,2,,true,,1000,,,1000,1
          s,2,4,2,false,,5100,1000,100,1000,1
          s,3,6,4,false,,5160,5100,100,1000,1
          s,4,7,6,false,,5300,5160,100,1000,1
          s,5,11,7,true,9,1600,5300,100,1000,1
      - input: ref('int_entries')
        format: csv
        rows: |
          session_id,seq,role,entry_type,text_chars
          s,1,user,message,50
          s,2,assistant,message,50
          s,3,toolResult,message,401
          s,4,assistant,message,50
          s,5,user,message,50
          s,8,toolResult,message,900
          s,9,user,compact_summary,20
          s,10,user,message,10
      - {input: ref('int_agent_facts'), rows: []}
      - input: ref('ctx_tool_calls')
        rows:
          - {session_id: s, call_idx: 0, result_seq: 3, tool_use_id: t1, result_chars: 300}
          - {session_id: s, call_idx: 1, result_seq: 3, tool_use_id: t2, result_chars: 100, command: cd api && CI=1 go test ./...}
    expect:
      format: csv
      rows: |
        item_idx,seq,source,program,tokens,end_place
        1,2,startup,,1000,1000
        2,2,reply,,100,1100
        3,3,tool_result,,3000,4100
        4,3,tool_result,go test,1000,5100
        5,4,reply,,60,5160
        6,6,reply,,100,5260
        7,7,other,,40,5300
        8,11,startup,,1000,1000
        9,9,summary,,400,1400
        10,10,prompt,,200,1600

  - name: an_item_pays_in_every_call_that_holds_it
    description: Three uncached calls at $3 a million. A result of 10,000 tokens is held twice, and one of 500 once.
    model: context_costs
    given:
      - input: ref('billing_events')
        format: csv
        rows: |
          event_id,ctx_session_id,context_tokens,cache_read_tokens,cache_write_tokens,input_tokens,input_cost_usd
          a,s,1000,0,0,1000,0.003
          b,s,11100,0,0,11100,0.0333
          c,s,11700,0,0,11700,0.0351
      - input: ref('int_context_calls')
        format: csv
        rows: |
          event_id,context_idx,call_idx,tokens_per_place
          a,1,1,1
          b,1,2,1
          c,1,3,1
      - input: ref('int_context_items')
        format: csv
        rows: |
          ctx_session_id,context_idx,call_idx,item_idx,source,tokens,end_place
          s,1,1,1,startup,1000,1000
          s,1,2,2,reply,100,1100
          s,1,2,3,tool_result,10000,11100
          s,1,3,4,reply,100,11200
          s,1,3,5,tool_result,500,11700
    expect:
      format: csv
      rows: |
        source,tokens,calls,cost_usd
        startup,1000,3,0.009
        reply,100,2,0.0006
        tool_result,10000,2,0.06
        reply,100,1,0.0003
        tool_result,500,1,0.0015

  - name: tokens_pay_the_rate_of_their_place
    description: >
      Reads cost $1 a million, writes $10 and uncached tokens $5. On the 2nd, 1,500 are read, 1,000 written and 500
      uncached: the second item pays 500 at each of $1 and $5 and 1,000 at $10. On the 3rd the context has shrunk to
      four fifths. On the 4th the model has no price. A row that sums several calls is not divided.
    model: context_costs
    given:
      - input: ref('billing_events')
        format: csv
        rows: |
          event_id,ctx_session_id,local_date,context_tokens,cache_read_tokens,cache_write_tokens,input_tokens,cache_read_cost_usd,cache_write_cost_usd,input_cost_usd
          a,s,2026-03-01,1000,0,1000,0,0,0.01,0
          b,s,2026-03-02,3000,1500,1000,500,0.0015,0.01,0.0025
          c,s,2026-03-03,2400,2400,0,0,0.0024,0,0
          d,s,2026-03-04,2400,2400,0,0,,,
          sum,s,2026-03-04,9000,8000,0,1000,0.008,0,0.005
      - input: ref('int_context_calls')
        format: csv
        rows: |
          event_id,context_idx,call_idx,tokens_per_place
          a,1,1,1
          b,1,2,1
          c,1,3,0.8
          d,1,4,0.8
      - input: ref('int_context_items')
        format: csv
        rows: |
          ctx_session_id,context_idx,call_idx,item_idx,source,tokens,end_place
          s,1,1,1,startup,1000,1000
          s,1,2,2,prompt,2000,3000
    expect:
      format: csv
      rows: |
        local_date,source,tokens,is_first_day,cost_usd
        2026-03-01,startup,1000,true,0.01
        2026-03-02,startup,1000,false,0.001
        2026-03-02,prompt,2000,true,0.013
        2026-03-03,startup,1000,false,0.0008
        2026-03-03,prompt,2000,false,0.0016
        2026-03-04,startup,1000,false,
        2026-03-04,prompt,2000,false,
        2026-03-04,other,9000,true,0.013
