models:
  - name: progress_entries
    description: >-
      One row per progress line, which older clients wrote while a tool, hook or subagent was running. Most
      columns are filled for one data_type only.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: progress}}
    columns:
      - name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - name: parent_tool_use_id
        description: The tool call whose progress this is.
      - name: tool_use_id
        description: The client's id for the update, often made up, such as bash-progress-3.
      - name: data_type
        description: Kind of update, such as bash_progress, hook_progress or agent_progress.
      - name: hook_event
        description: The event that ran the hook.
      - name: hook_name
        description: Name of the running hook.
      - name: command
        description: The command that the hook is running.
      - name: agent_id
        description: The subagent being reported on.
      - name: prompt
        description: The task that the subagent was given.
      - name: message
        description: >-
          A copy of one of the subagent's lines. Do not add up its usage: billing_events already counts it
          once.
      - name: query
        description: The web search being run.
      - name: result_count
        description: Number of results that the search returned.
      - name: elapsed_time_seconds
        description: Seconds for which the shell command has run.
      - name: full_output
        description: Everything that the shell command has printed so far.
      - name: output
        description: The latest part of the shell command's output.
      - name: timeout_ms
        description: Time limit of the shell command in milliseconds.
      - name: total_lines
        description: Lines that the shell command has printed so far.
      - name: total_bytes
        description: Bytes that the shell command has printed so far.
      - name: task_id
        description: Id of the task that runs the shell command.
      - name: server_name
        description: The MCP server being called.
      - name: status
        description: State of the MCP call, such as started or completed.
      - name: tool_name
        description: The MCP tool being called.
      - name: elapsed_time_ms
        description: Milliseconds for which the MCP call has run.
      - name: task_description
        description: The background task being waited for.
      - name: task_type
        description: Kind of the task being waited for.
