models:
  - name: stg_gemini__records
    description: Gemini CLI's records in the archive.

  - name: stg_gemini__lines
    description: One row per record, parsed once. `kind` is a message's type, or `header`, `change` or `project`.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_gemini__session_lines
    description: One row per line of a session, with its subagent and the session's start.

  - name: int_gemini__projects
    description: One row per session whose project can be told.

  - name: int_gemini__entries
    description: One row per message of a file, in its most complete version, and one per result of its tool calls.
    data_tests:
      - keys: {arguments: {unique: [entry_id, part_idx]}}

  - name: int_gemini__lines
    description: Gemini CLI's rows of int_agent_lines.
    data_tests:
      - keys: {arguments: {unique: [entry_id, "coalesce(linked_session_id, '')"]}}

  - name: int_gemini__messages
    description: Gemini CLI's rows of int_agent_messages.

  - name: int_gemini__contents
    description: Gemini CLI's rows of int_agent_contents.

  - name: int_gemini__tool_calls
    description: Gemini CLI's rows of int_agent_tool_calls.

  - name: int_gemini__tool_results
    description: Gemini CLI's rows of int_agent_tool_results.

  - name: int_gemini__calls
    description: Gemini CLI's rows of int_agent_calls.

  - name: int_gemini__facts
    description: Gemini CLI's rows of int_agent_facts.
    data_tests:
      - keys: {arguments: {unique: [entry_id, title is null]}}

  - name: int_gemini__errors
    description: Gemini CLI's rows of int_agent_errors.
