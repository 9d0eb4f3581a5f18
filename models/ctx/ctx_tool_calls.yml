models:
  - name: int_tool_calls
    description: What ctx_tool_calls stores, with the links to subagents, background tasks and searches.
    data_tests:
      - keys:
          arguments:
            unique: [session_id, seq, call_idx]
            references:
              - {columns: [session_id, seq], to: "ref('int_entries')", to_columns: [session_id, seq]}

  - name: ctx_tool_calls
    description: One row per tool call, counted once however often its response was copied.
    data_tests:
      - keys: {arguments: {unique: [session_id, seq, call_idx]}, config: {tags: whole_build}}
    columns:
      - {name: session_id, description: The session or subagent that made the call.}
      - {name: seq, description: The response in ctx_session_entries.}
      - {name: call_idx, description: "Place among all of the response's content_blocks, from 0."}
      - {name: tool_name, description: Name of the tool.}
      - {name: tool_use_id, description: The id that ties the call to its result.}
      - {name: is_error, description: Whether the outcome is `error`. Null without a result.}
      - {name: duration_ms, description: "Time from call to result, any wait for permission included."}
      - {name: result_chars, description: Characters of text in the result.}
      - {name: called_at, description: "Time of the call, in UTC."}
      - {name: target_path, description: The file or folder that the arguments name.}
      - {name: root_session_id, description: "The parent of a subagent, else session_id."}
      - {name: turn_idx, description: The turn that the call is in. Null for automated work.}
      - {name: project, description: "The working directory, as in billing_events."}
      - {name: agent, description: "{{ doc('sm_agent') }}"}
      - {name: outcome, description: "{{ doc('sm_outcome') }} Null without a result."}
      - {name: mcp_server, description: The MCP server that the tool belongs to.}
      - {name: tool_kind, description: "{{ doc('sm_tool_kind') }}"}
      - {name: command, description: The command line of a shell tool. The middle of a very long one is left out.}
      - {name: result_seq, description: The result in ctx_session_entries.}
      - {name: spawned_subagent_id, description: The subagent that the call started.}
      - {name: lines_added, description: Lines that an edit or write adds. They were made only if the outcome is `ok`.}
      - {name: lines_removed, description: Lines that it removes.}
