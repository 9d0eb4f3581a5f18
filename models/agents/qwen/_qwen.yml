models:
  - name: stg_qwen__records
    description: >
      Qwen Code's records in the archive: transcripts, telemetry, titles and subagents' metadata.

  - name: stg_qwen__lines
    description: >
      One row per record, parsed once. `kind` is a message's type, or says what a system line or a side file holds.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_qwen__matched_calls
    description: One row per reply whose usage a telemetry event repeats, with that event.

  - name: int_qwen__tool_durations
    description: One row per run of a tool that a telemetry event times.

  - name: int_qwen__entries
    description: One row per line that is part of a message, and one per call that only the telemetry has.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_qwen__lines
    description: Qwen Code's rows of int_agent_lines.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}

  - name: int_qwen__messages
    description: Qwen Code's rows of int_agent_messages.

  - name: int_qwen__contents
    description: Qwen Code's rows of int_agent_contents.

  - name: int_qwen__tool_calls
    description: Qwen Code's rows of int_agent_tool_calls.

  - name: int_qwen__tool_results
    description: Qwen Code's rows of int_agent_tool_results.

  - name: int_qwen__calls
    description: Qwen Code's rows of int_agent_calls.

  - name: int_qwen__facts
    description: Qwen Code's rows of int_agent_facts.

  - name: int_qwen__errors
    description: Qwen Code's rows of int_agent_errors.
