unit_tests:
  - name: each_rule_of_the_price_formula
    description: >
      Calls use 1,000 input and 100 output tokens unless they say otherwise. At 10 and 50 dollars per million that
      is $0.015. The rates halve on 2026-11-01, and double on weekdays from 07:00 to 08:00.
    model: int_priced_calls
    given:
      - {input: ref('int_linked_sessions'), rows: []}
      - input: ref('int_prices')
        format: sql
        rows: |
          select
              'claude-test-5' as price_key, valid_from::date as valid_from, valid_until::date as valid_until,
              'list' as price_source, 'anthropic' as provider, 10 * k as input, 50 * k as output,
              12.5 * k as cache_write_5m, null::decimal as cache_write_1h, 1 * k as cache_read,
              100000 as long_context_threshold, 20 * k as long_input, 75 * k as long_output,
              25 * k as long_cache_write_5m, null::decimal as long_cache_write_1h, 2 * k as long_cache_read,
              2 as fast_multiplier, 0.5 as flex_multiplier, null::decimal as ultrafast_multiplier,
              [7] as peak_hours, 2 as peak_multiplier,
              false as has_fast_long_context, true as is_claude, true as has_geo_premium,
              true as has_region_premium, 'auto' as cloud_region
          from (values ('-infinity', '2026-11-01', 1), ('2026-11-01', 'infinity', 0.5)) as t(valid_from, valid_until, k)
      - input: ref('int_model_aliases')
        rows:
          - {alias: my-deployment, price_key: claude-test-5}
      - input: ref('int_agent_calls')
        format: sql
        rows: |
          select
              entry_id, 0 as part_idx, 's' as root_session_id, 0 as call_idx,
              coalesce(call ->> 'type', 'response') as call_type,
              coalesce(call ->> 'at', '2026-07-01')::timestamp as called_at,
              coalesce(call ->> 'model', 'claude-test-5') as model, call ->> 'provider' as provider,
              true as has_counts, coalesce((call ->> 'input')::bigint, 1000) as input_tokens,
              coalesce((call ->> 'output')::bigint, 100) as output_tokens,
              coalesce((call ->> 'read')::bigint, 0) as cache_read_tokens,
              coalesce((call ->> 'write')::bigint, 0) as cache_write_tokens,
              coalesce((call ->> 'write_1h')::bigint, 0) as cache_write_1h_tokens,
              [{'input': 0, 'output': 0, 'cache_read': 0, 'cache_write': 0, 'cache_write_1h': 0}][:0] as requests,
              coalesce((call ->> 'searches')::bigint, 0) as web_search_requests, call ->> 'speed' as speed,
              call ->> 'geo' as inference_geo, call ->> 'tier' as service_tier,
              (call ->> 'refused') is not null as is_refusal, call ->> 'refused' as refusal_category,
              {
                  'input': 0.2, 'output': 0.1, 'cache_read': 0, 'cache_write': 0, 'web_search': 0,
                  'total': (call ->> 'recorded')::decimal(18, 12)
              } as recorded_cost,
              (call ->> 'calls') is not null as is_aggregate, coalesce((call ->> 'calls')::bigint, 1) as call_count,
              false as lacks_input, false as spans_turns
          from (values
              (1, '{}'),
              (2, '{"at": "2026-11-01"}'),
              (3, '{"write": 2000, "read": 97000}'),
              (4, '{"write": 2000, "read": 97001}'),
              (5, '{"write": 2000, "write_1h": 1}'),
              (6, '{"speed": "fast", "geo": "us", "searches": 2}'),
              (7, '{"tier": "batch"}'),
              (8, '{"model": "anthropic/claude-test-5-fast"}'),
              (9, '{"model": "eu.anthropic.claude-test-5-v1:0"}'),
              (10, '{"model": "My-Deployment"}'),
              (11, '{"model": "claude-test-5-1"}'),
              (12, '{"refused": "bio", "output": 0}'),
              (13, '{"refused": "bio", "output": 0, "at": "2026-09-24"}'),
              (14, '{"refused": "cyber", "output": 0, "type": "declined"}'),
              (15, '{"refused": "cyber", "type": "declined"}'),
              (16, '{"model": "us-gov.anthropic.claude-test-5-v1:0"}'),
              (17, '{"tier": "flex"}'),
              (18, '{"tier": "ultrafast"}'),
              (19, '{"speed": "fast", "read": 200000}'),
              (20, '{"read": 200000, "calls": 4}'),
              (21, '{"recorded": 0.3, "provider": "openrouter"}'),
              (22, '{"recorded": 0.3, "model": "local-model"}'),
              (23, '{"recorded": 999999, "model": "local-model"}'),
              (24, '{"read": 1000000000000, "at": "2026-11-01", "tier": "batch"}'),
              (25, '{"input": 999999999999, "output": 999999999999, "searches": 1000000000000}'),
              (26, '{"at": "2026-07-03 07:59"}'),
              (27, '{"at": "2026-07-04 07:59"}')
          ) as t(entry_id, call)
    expect:
      format: csv
      rows: |
        entry_id,cost_usd,price_source,provider
        1,0.015,list,anthropic
        2,0.0075,list,anthropic
        3,0.137,list,anthropic
        4,0.271502,list,anthropic
        5,,,anthropic
        6,0.053,list,anthropic
        7,0.0075,list,anthropic
        8,0.03,list,anthropic
        9,0.0165,list,anthropic
        10,0.015,list,anthropic
        11,,,anthropic
        12,0,list,anthropic
        13,0.01,list,anthropic
        15,0.015,list,anthropic
        16,0.018,list,anthropic
        17,0.0075,list,anthropic
        18,,,anthropic
        19,,,anthropic
        20,0.215,list,anthropic
        21,0.015,list,openrouter
        22,0.3,recorded,
        23,,,
        24,,,anthropic
        25,,,anthropic
        26,0.03,list,anthropic
        27,0.015,list,anthropic
