models:
  - name: stg_openclaw__records
    description: One row per record of OpenClaw, WednesdayAI or pi, with markers in place of long values.
  - name: stg_openclaw__lines
    description: One row per record of a transcript, parsed.
    data_tests: &one_row_per_line
      - keys: {arguments: {unique: [entry_id]}}
  - name: stg_openclaw__prompts
    description: One row per prompt, without the gateway's framing, and with its sender and trigger.
  - name: stg_openclaw__placed
    description: One row per record, with its session, the model in use and, of a prompt, the clean text.
    data_tests: *one_row_per_line
  - name: stg_openclaw__usage
    description: >
      One row per line with a usage object, its counts under one set of names. Counts are 0 when the object is of an
      unknown shape, and has_counts is then false.
    data_tests: *one_row_per_line
  - name: stg_openclaw__session_keys
    description: >
      One row per entry of a session index, session that it names and session of another client that does its work,
      with what the key says about who drives it.
    data_tests:
      - keys:
          arguments:
            unique: [entry_id, session_id, cli_provider, cli_session_id]
            nullable: [cli_provider, cli_session_id]

  - name: int_openclaw__steps
    description: >
      One row per line that is or repeats a message or a call, with whether it is billed. The copies that a fork or a
      rewrite makes have the message_key of their original.
    data_tests: *one_row_per_line
  - name: int_openclaw__tool_calls
    description: OpenClaw's part of int_agent_tool_calls.
    data_tests:
      - keys: {arguments: {unique: [entry_id, block_idx]}}
  - {name: int_openclaw__lines, description: OpenClaw's part of int_agent_lines.}
  - {name: int_openclaw__messages, description: OpenClaw's part of int_agent_messages.}
  - {name: int_openclaw__contents, description: OpenClaw's part of int_agent_contents.}
  - {name: int_openclaw__tool_results, description: OpenClaw's part of int_agent_tool_results.}
  - {name: int_openclaw__calls, description: OpenClaw's part of int_agent_calls.}
  - {name: int_openclaw__facts, description: OpenClaw's part of int_agent_facts.}
  - {name: int_openclaw__errors, description: OpenClaw's part of int_agent_errors.}
