models:
  - name: stg_opencode__records
    description: OpenCode's records in the archive. `store` is the table, or `file`.

  - name: stg_opencode__lines
    description: >
      One row per version of a project, session, message or part, parsed once, whichever store it is from.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_opencode__sessions
    description: One row per session or subagent, with the session at the top of its family.
    data_tests:
      - keys: {arguments: {unique: [session_id]}}

  - name: int_opencode__latest_messages
    description: One row per message. A fork's copy has the `original_id` of the message that it copies.

  - name: int_opencode__latest_parts
    description: One row per part of a 1.x message.

  - name: int_opencode__entries
    description: >
      One row per message and per part with content, and one per result of a tool call. `reply` is on the message's
      own row.
    data_tests:
      - keys: {arguments: {unique: [entry_id, part_idx]}}

  - name: int_opencode__lines
    description: OpenCode's rows of int_agent_lines.
    data_tests:
      - keys: {arguments: {unique: [entry_id, "coalesce(linked_session_id, '')"]}}

  - name: int_opencode__messages
    description: OpenCode's rows of int_agent_messages.

  - name: int_opencode__contents
    description: OpenCode's rows of int_agent_contents.

  - name: int_opencode__tool_calls
    description: OpenCode's rows of int_agent_tool_calls.

  - name: int_opencode__tool_results
    description: OpenCode's rows of int_agent_tool_results.

  - name: int_opencode__calls
    description: OpenCode's rows of int_agent_calls.

  - name: int_opencode__facts
    description: OpenCode's rows of int_agent_facts.

  - name: int_opencode__errors
    description: OpenCode's rows of int_agent_errors.
