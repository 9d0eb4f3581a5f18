models:
  - name: stg_claude_code__usage_lines
    description: >
      One row per line that reports something billable: a response, a subagent's response nested in a progress line,
      or a WebSearch result that counts its searches. A table, so that a line is parsed once however often it is priced.
    config: {materialized: tracked_table, meta: {refresh: new_lines}}

  - name: stg_claude_code__calls
    description: >
      One row per API call on a line: the line's own usage (call_idx 0), then each iteration that this usage leaves out.
      Streamed lines and copies repeat a call.
    config: {materialized: tracked_view}
