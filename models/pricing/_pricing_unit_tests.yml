unit_tests:
  - name: each_rule_of_the_price_formula
    description: >
      Calls use 1,000 input and 100 output tokens unless they say otherwise. At 10 and 50 dollars per million that
      is $0.015. The rates halve on 2026-11-01.
    model: int_priced_calls
    given:
      - input: ref('int_prices')
        format: sql
        rows: |
          select
              'claude-test-5' as price_key, valid_from::date as valid_from, valid_until::date as valid_until,
              'list' as price_source, 10 * k as input, 50 * k as output, 12.5 * k as cache_write_5m,
              null::decimal as cache_write_1h, 1 * k as cache_read, 100000 as long_context_threshold,
              20 * k as long_context_input, 75 * k as long_context_output, 25 * k as long_context_cache_write_5m,
              null::decimal as long_context_cache_write_1h, 2 * k as long_context_cache_read, 2 as fast_multiplier,
              true as has_geo_premium, true as has_region_premium, 'auto' as cloud_region
          from (values ('-infinity', '2026-11-01', 1), ('2026-11-01', 'infinity', 0.5)) as t(valid_from, valid_until, k)
      - input: ref('int_model_aliases')
        rows:
          - {alias: my-deployment, price_key: claude-test-5}
      - input: ref('stg_claude_code__calls')
        format: sql
        rows: |
          select
              entry_id, 0 as call_idx, coalesce(call ->> 'type', 'response') as call_type,
              coalesce(call ->> 'at', '2026-07-01')::timestamp as called_at,
              coalesce(call ->> 'model', 'claude-test-5') as model, true as has_counts,
              {
                  'input': 1000, 'output': coalesce((call ->> 'output')::bigint, 100),
                  'cache_read': coalesce((call ->> 'read')::bigint, 0),
                  'cache_write': coalesce((call ->> 'write')::bigint, 0),
                  'cache_write_1h': coalesce((call ->> 'write_1h')::bigint, 0)
              } as tokens,
              [tokens] as requests, (call ->> 'searches')::bigint as web_search_requests, call ->> 'speed' as speed,
              call ->> 'geo' as inference_geo, call ->> 'tier' as service_tier,
              (call ->> 'refused') is not null as is_refusal, call ->> 'refused' as refusal_category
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
              (15, '{"refused": "cyber", "type": "declined"}')
          ) as t(entry_id, call)
      - input: ref('stg_openclaw__calls')
        format: sql
        rows: |
          select
              entry_id, 0 as call_idx, 'response' as call_type, timestamp '2026-07-01' as called_at, model,
              true as has_counts,
              {'input': 1000, 'output': 100, 'cache_read': 0, 'cache_write': 0, 'cache_write_1h': 0} as tokens,
              {'input': 0.2, 'output': 0.1, 'cache_read': 0, 'cache_write': 0, 'web_search': 0, 'total': 0.3}
                  as recorded_cost
          from (values (21, 'claude-test-5'), (22, 'local-model')) as t(entry_id, model)
    expect:
      format: csv
      rows: |
        entry_id,cost_usd,price_source
        1,0.015,list
        2,0.0075,list
        3,0.137,list
        4,0.271502,list
        5,,
        6,0.053,list
        7,0.0075,list
        8,0.03,list
        9,0.0165,list
        10,0.015,list
        11,,
        12,0,list
        13,0.01,list
        15,0.015,list
        21,0.015,list
        22,0.3,recorded
