models:
  - name: session_caches
    description: >
      One row per session that wrote to the prompt cache: the cache of its main conversation after the last call.
      The status line prints it.
    data_tests:
      - keys: {arguments: {unique: [session_id]}}
    columns:
      - {name: session_id, description: The root session.}
      - {name: last_call_at, description: "The last response outside any subagent, in UTC."}
      - name: expires_at
        description: Five minutes after that call, or an hour if the last cache write was a one-hour one. In UTC.
      - {name: cached_tokens, description: "The context of that call, which the next one reads again."}
      - name: rewrite_cost_usd
        description: What writing those tokens again costs more than reading them. NULL if the model has no price.
