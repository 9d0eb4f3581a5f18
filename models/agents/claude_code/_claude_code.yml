models:
  - name: stg_claude_code__records
    description: One row per record of Claude Code's, with markers in place of long values. Stored models read this.
  - name: stg_claude_code__lines
    description: One row per record of a transcript, as whole JSON. The views of the transcript schema read this.
  - name: stg_claude_code__parsed
    description: One row per record of a transcript, with its session, its envelope and all else but a response.
    data_tests: &one_row_per_line
      - keys: {arguments: {unique: [entry_id]}}
  - name: stg_claude_code__responses
    description: >
      One row per line of a response, or of a subagent's response nested in a progress line. Usage is read only here.
    data_tests: *one_row_per_line
  - name: stg_claude_code__side_files
    description: One row per version of a subagent's metadata, or of Claude Desktop's notes on a Cowork session.
    data_tests: *one_row_per_line

  - name: int_claude_code__user_lines
    description: One row per `user` line or queued command, with who or what wrote it.
  - name: int_claude_code__streams
    description: One row per response line without a request id, with the stream that it came in.
  - name: int_claude_code__side_facts
    description: The side files, each with its session.
  - name: int_claude_code__messages
    description: Claude Code's part of int_agent_messages.
    data_tests: *one_row_per_line
  - name: int_claude_code__calls
    description: >
      Claude Code's part of int_agent_calls: a line's own usage, each iteration that it leaves out, and search fees.
    data_tests:
      - keys: {arguments: {unique: [entry_id, call_idx], nullable: [call_idx]}}
  - {name: int_claude_code__lines, description: Claude Code's part of int_agent_lines.}
  - {name: int_claude_code__contents, description: Claude Code's part of int_agent_contents.}
  - {name: int_claude_code__tool_calls, description: Claude Code's part of int_agent_tool_calls.}
  - {name: int_claude_code__tool_results, description: Claude Code's part of int_agent_tool_results.}
  - {name: int_claude_code__facts, description: Claude Code's part of int_agent_facts.}
  - {name: int_claude_code__errors, description: Claude Code's part of int_agent_errors.}
