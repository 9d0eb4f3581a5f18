models:
  - name: stg_codex__records
    description: Codex's records in the archive, each with an envelope.

  - name: stg_codex__lines
    description: >
      One row per record, parsed once. `kind` names its part in the conversation or the bill, whichever generation of
      the format spells it, and is null for a line that has none.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: stg_codex__patches
    description: One row per line that holds a patch, with its first file and the lines that it adds and removes.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_codex__threads
    description: >
      One row per thread: a session, a fork or a subagent. `family_id` is its oldest known ancestor, and
      `root_session_id` the session that it is billed to.
    data_tests:
      - keys: {arguments: {unique: [thread_id]}}

  - name: int_codex__timeline
    description: >
      One row per line that has a kind, with its thread, turn, model, tier and folder, and whether it is a copy.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_codex__usage
    description: >
      One row per line that stands for an API call: a usage record, a token count that is no repeat, or an interrupt
      that swallowed one. Copies share `call_key`.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_codex__entries
    description: >
      One row per line that is part of a message, a title or an error. The items of a response and its usage share
      `message_key`, in every copy.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_codex__tools
    description: One row per tool call, output or call made by a script, with what the other lines of its run say.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_codex__lines
    description: Codex's rows of int_agent_lines.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_codex__messages
    description: Codex's rows of int_agent_messages.

  - name: int_codex__contents
    description: Codex's rows of int_agent_contents.

  - name: int_codex__tool_calls
    description: Codex's rows of int_agent_tool_calls.

  - name: int_codex__tool_results
    description: Codex's rows of int_agent_tool_results.

  - name: int_codex__calls
    description: Codex's rows of int_agent_calls.

  - name: int_codex__facts
    description: Codex's rows of int_agent_facts.

  - name: int_codex__errors
    description: Codex's rows of int_agent_errors.

  - name: int_codex__limits
    description: Codex's rows of int_agent_limits.
    data_tests:
      - keys: {arguments: {unique: [entry_id, window_minutes]}}
