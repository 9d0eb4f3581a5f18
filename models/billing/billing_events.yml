models:
  - name: int_subagents
    description: One row per subagent that a tool call started or that has metadata, with its launch and its type.
    data_tests:
      - keys: {arguments: {unique: [root_session_id, subagent_id]}}

  - name: int_stretches
    description: >
      One row per stretch of a session or subagent, from one prompt to the next, with the person's turn that it worked
      for: directly, as a subagent, or after the notification of a task which that turn started.
    data_tests:
      - keys: {arguments: {unique: [session_id, stretch_idx]}}

  - name: billing_events
    description: >
      One row per billed call of any agent, however many lines and files repeat it. This is the bill: every count
      and cost is safe to sum. An advisor call, a server-side compaction, a declined attempt and a search fee
      are rows of their own.
    data_tests:
      - keys:
          arguments:
            unique: [event_id]
            references:
              - {columns: [ctx_session_id, seq], to: "ref('int_messages')", to_columns: [session_id, seq]}
    columns:
      - {name: event_id, description: Key of the call. It is the same on every machine that holds the call.}
      - {name: session_id, description: The session that made the call; for a subagent its parent.}
      - {name: occurred_at, description: "Time of the call's earliest line, in UTC."}
      - {name: local_date, description: Day of occurred_at in your time zone.}
      - {name: agent, description: "{{ doc('sm_agent') }}"}
      - name: call_type
        description: "{{ doc('sm_call_type') }}"
      - {name: model, description: Model id as it was written. Null for a search fee.}
      - {name: price_key, description: The model id without date or cloud prefix; group by this.}
      - {name: provider, description: "Who serves the model, as the client says, or else its maker."}
      - name: project
        description: >
          The working directory. A worktree counts as its repository, and a subfolder as the folder where the
          session began.
      - {name: git_branch, description: Branch checked out at the time.}
      - {name: subagent_id, description: The subagent that made the call.}
      - {name: subagent_type, description: "That subagent's type, such as `Explore`."}
      - {name: skill, description: Skill that was active.}
      - {name: mcp_server, description: "MCP server that the client attributes the call to, or else whose tool it called."}
      - {name: trigger_source, description: "{{ doc('sm_trigger_source') }}"}
      - name: turn_idx
        description: >
          The turn of session_id that the call served, directly or through a subagent. Null for automated work.
      - {name: ctx_session_id, description: "Session in ctx_session_entries, where a subagent has its own."}
      - {name: seq, description: The message in that session. Null when is_progress_only.}
      - {name: entry_id, description: The archive line whose usage is counted.}
      - {name: input_tokens, description: Input tokens outside the cache.}
      - {name: output_tokens, description: "Output tokens, thinking included."}
      - {name: cache_read_tokens, description: Tokens read from the cache.}
      - {name: cache_write_tokens, description: "Tokens written to the cache, for either lifetime."}
      - {name: cache_write_1h_tokens, description: The part of cache_write_tokens kept for an hour.}
      - {name: web_search_requests, description: Web searches that carry a fee.}
      - {name: context_tokens, description: "Size of the prompt, cached or not. Do not sum."}
      - {name: is_fast, description: Whether the call ran in fast mode.}
      - {name: is_long_context, description: Whether long-context rates applied.}
      - {name: input_cost_usd, description: Cost of input_tokens.}
      - {name: output_cost_usd, description: Cost of output_tokens.}
      - {name: cache_read_cost_usd, description: Cost of cache_read_tokens.}
      - {name: cache_write_cost_usd, description: Cost of cache_write_tokens.}
      - {name: web_search_cost_usd, description: Fees for web_search_requests.}
      - {name: cost_usd, description: Cost in US dollars at the rates of the day. Null when there is no price.}
      - {name: cache_read_usd_per_mtok, description: What a million cached tokens cost in this call. Do not sum.}
      - name: price_source
        description: "`list`, `contract` (your own rates) or `recorded` (the client's figure); null if unpriced."
      - {name: cache_miss_reason, description: The API's reason for a cache miss.}
      - name: is_unfinished
        description: Whether no line holds the final output count, which makes output and cost lower bounds.
      - name: is_progress_only
        description: Whether the response is known only from its parent's progress lines.
      - {name: call_idx, description: "0 for a message's own call; from 1 for those made on its behalf."}
      - {name: call_count, description: How many calls the row stands for. Sum this to count calls.}
      - name: is_aggregate
        description: Whether the row is a sum of calls that the client did not log one by one.
      - {name: lacks_input, description: "Whether only the output was logged, which makes the cost a lower bound."}
      - {name: has_counts, description: Whether the call logged any usage. Without it the cost is null.}
      - name: origin_turn_idx
        description: For work that follows a background task's notification, the turn that started the task.
      - {name: service_tier, description: "The tier as logged, such as `batch` or `flex`."}
      - {name: input_usd_per_mtok, description: What a million uncached tokens cost in this call. Do not sum.}
      - {name: cache_write_5m_usd_per_mtok, description: The same for a write to the 5-minute cache. Do not sum.}
      - {name: cache_write_1h_usd_per_mtok, description: The same for a write to the 1-hour cache. Do not sum.}
