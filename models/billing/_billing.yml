models:
  - name: int_delegations
    description: One row per stretch of a subagent, with the parent's turn that it worked for.
    config: {materialized: ephemeral}
  - name: billing_events
    config:
      meta: {session_column: session_id}
  - name: assistant_entries_deduped
    config:
      meta: {session_column: entry_id}
  - name: assistant_entry_copies
    config:
      meta: {session_column: entry_id}
