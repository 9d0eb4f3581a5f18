models:
  - name: ctx_tool_calls
    description: One row per tool call, counted once however often its response was copied.
    config:
      meta: {compress: [tool_use_id]}
    data_tests:
      - keys:
          arguments:
            unique: [session_id, seq, call_idx]
            references:
              - {columns: [session_id, seq], to: "ref('ctx_session_entries')", to_columns: [session_id, seq]}
    columns:
      - {name: session_id, description: The session or subagent that made the call.}
      - {name: seq, description: The response in ctx_session_entries.}
      - {name: call_idx, description: "Place among all of the response's content_blocks, from 0."}
      - {name: tool_name, description: Name of the tool.}
      - {name: tool_use_id, description: The id that ties the call to its result.}
      - {name: is_error, description: Whether the call failed or was refused. Null without a result.}
      - {name: duration_ms, description: "Time from call to result, any wait for permission included."}
      - {name: result_chars, description: Characters of text in the result.}
      - {name: called_at, description: "Time of the call, in UTC."}
      - {name: target_path, description: The file or folder that the arguments name.}
      - {name: root_session_id, description: "The parent of a subagent, else session_id."}
      - {name: turn_idx, description: The turn that the call is in. Null for automated work.}
      - {name: project, description: "The working directory, as in billing_events."}
