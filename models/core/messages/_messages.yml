models:
  - name: int_session_facts
    description: One row per session that holds a message or a copy of one, with what its other lines say about it.
    data_tests:
      - keys: {arguments: {unique: [root_session_id]}}

  - name: int_credited_lines
    description: >
      One row per row of int_agent_messages, with the session that its message is credited to and whether it is the one
      row whose usage counts. This is the only place where messages are deduplicated.
    data_tests:
      - keys: {arguments: {unique: [entry_id, part_idx]}}

  - name: int_merged_messages
    description: One row per message, numbered within its session.

  - name: int_projects
    description: One row per session and working directory, with the project that it counts towards.

  - name: int_messages
    description: One row per message, with its trigger, turn and project, and without its content.
    data_tests:
      - keys: {arguments: {unique: [message_key]}}

  - name: int_sessions
    description: >
      One row per session of int_session_facts, with the span of the messages credited to it. `last_entry_id` is the
      newest line that can affect it, here or in a session that shares a message.
    data_tests:
      - keys: {arguments: {unique: [root_session_id]}}
