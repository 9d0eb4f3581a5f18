models:
  - name: stg_copilot__records
    description: >
      Copilot CLI's records in the archive: events, rows of its store, and the titles in workspace.yaml.

  - name: stg_copilot__lines
    description: >
      One row per record, parsed once. `kind` names its part in the conversation or the bill, and is null for a line
      that has none.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_copilot__events
    description: >
      One row per line that has a kind, with its session, model and folder. Copies share `event_key`, and a session
      shares `family_id` with its forks.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_copilot__logged_calls
    description: One row per call that a usage record, a compaction or the store logs on its own.
    data_tests:
      - keys: {arguments: {unique: [family_id, event_key]}}

  - name: int_copilot__billed_calls
    description: >
      One row per logged call, per model whose totals at a shutdown hold more than those, and per reply that neither
      covers.
    data_tests:
      - keys: {arguments: {unique: [family_id, event_key, call_idx]}}

  - name: int_copilot__lines
    description: Copilot's rows of int_agent_lines.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_copilot__messages
    description: Copilot's rows of int_agent_messages.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_copilot__contents
    description: Copilot's rows of int_agent_contents.

  - name: int_copilot__tool_calls
    description: Copilot's rows of int_agent_tool_calls.
    data_tests:
      - keys: {arguments: {unique: [entry_id, block_idx]}}

  - name: int_copilot__tool_results
    description: Copilot's rows of int_agent_tool_results.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_copilot__calls
    description: Copilot's rows of int_agent_calls.
    data_tests:
      - keys: {arguments: {unique: [entry_id, call_idx]}}

  - name: int_copilot__facts
    description: Copilot's rows of int_agent_facts.

  - name: int_copilot__errors
    description: Copilot's rows of int_agent_errors.
