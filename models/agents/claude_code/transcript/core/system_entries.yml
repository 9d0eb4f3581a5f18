models:
  - name: system_entries
    description: >-
      One row per system line: a notice from the client about retries, hooks, compactions or timing. Most
      columns are filled for one subtype only.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: system}}
    columns:
      - name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - name: subtype
        description: >-
          What the line is about, such as api_error, compact_boundary or turn_duration. Null in the oldest
          clients.
      - name: content
        description: Text of the notice.
      - name: level
        description: Severity, such as info, warning or error.
      - name: is_meta
        description: Whether the client marks the notice as internal.
      - name: cause
        description: What lay behind a failed request, such as a network error.
      - name: error
        description: The failed request's error object.
      - name: retry_in_ms
        description: Milliseconds until the request is tried again.
      - name: retry_attempt
        description: Which retry comes next, from 1.
      - name: max_retries
        description: How many retries the client allows.
      - name: hook_count
        description: Number of stop hooks that ran. system_hook_infos lists them.
      - name: hook_errors
        description: Errors that the stop hooks raised, as an array.
      - name: prevented_continuation
        description: Whether a stop hook kept the agent from going on.
      - name: stop_reason
        description: The reason that a stop hook gave. Unrelated to a response's stop reason.
      - name: has_output
        description: Whether any stop hook printed something.
      - name: tool_use_id
        description: The tool call or hook run that the notice concerns.
      - name: duration_ms
        description: Length of the turn in milliseconds, by the client's clock.
      - name: message_count
        description: Messages in the conversation when the turn ended.
      - name: url
        description: Address at which the session can be controlled remotely.
      - name: upgrade_nudge
        description: Advice to upgrade, shown with the remote control status.
      - name: compact_trigger
        description: What started the compaction, auto or manual.
      - name: compact_pre_tokens
        description: Size of the context before the compaction, in tokens.
      - name: compact_post_tokens
        description: Size of the context after the compaction, in tokens.
      - name: compact_duration_ms
        description: Milliseconds that the compaction took.
      - name: compact_preserved_head_uuid
        description: First line of the stretch that the compaction kept word for word.
      - name: compact_preserved_anchor_uuid
        description: The line to which that stretch is attached afterwards.
      - name: compact_preserved_tail_uuid
        description: Last line of that stretch.
      - name: compact_pre_discovered_tools
        description: Names of the deferred tools that had been loaded before the compaction.
      - name: hook_additional_context
        description: Text that stop hooks added to the context, as an array.
      - name: pending_background_agent_count
        description: Background agents still running when the turn ended.
      - name: cron_kind
        description: Kind of the scheduled task that fired, such as loop.
      - name: compact_cumulative_dropped_tokens
        description: >-
          Tokens dropped by all of the session's compactions so far. A running total, so do not sum it.
      - name: compact_preserved_msgs_anchor_uuid
        description: The line to which individually kept messages are attached.
      - name: compact_preserved_msg_uuids
        description: The uuids of the individually kept messages, as an array.
      - name: compact_preserved_msg_all_uuids
        description: The client's full list of kept uuids, as an array.
