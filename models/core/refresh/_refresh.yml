models:
  - name: int_linked_sessions
    description: >
      One row per session that has a line after the one in the variable `sessionmart_since`, or is linked to one that
      has. Agents' models replace these in a refresh. Without the variable it lists all sessions.
  - name: int_changed_sessions
    description: >
      int_linked_sessions, and the sessions that share a message with one of them. The core and all later models replace
      these in a refresh.
