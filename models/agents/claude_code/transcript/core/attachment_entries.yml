models:
  - name: attachment_entries
    description: >-
      One row per attachment line: context that the client adds to the conversation, such as hook output,
      files and reminders. A column is null outside the attachment types that it describes.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: attachment}}
    columns:
      - name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - name: attachment_type
        description: Kind of attachment as written. Kinds without columns are counted in schema_drift.
      - name: hook_name
        description: Name of the hook, such as PostToolUse:Edit.
      - name: tool_use_id
        description: The tool call that a hook or a read_truncation_notice concerns.
      - name: hook_event
        description: The event that ran the hook, such as PreToolUse.
      - name: hook_content
        description: What the hook said. Several pieces of added context are joined with newlines.
      - name: hook_stdout
        description: Standard output of the hook's command.
      - name: hook_stderr
        description: Standard error of the hook's command.
      - name: hook_exit_code
        description: Exit status of the hook's command.
      - name: hook_command
        description: The command that the hook ran.
      - name: hook_duration_ms
        description: Milliseconds that the hook's command took.
      - name: decision
        description: "A permission hook's verdict: allow, deny or ask."
      - name: filename
        description: >-
          Path of the file or plan that was attached, edited outside the session or recalled after a
          compaction.
      - name: file_content_text
        description: Text of the attached file or plan, or the changed part of an edited file.
      - name: file_content_metadata
        description: The whole record of an attached file, with its text, cells or image data.
      - name: display_path
        description: The short path shown for an attached file, folder, skill folder or memory file.
      - name: directory_path
        description: Path of an attached folder.
      - name: directory_content
        description: Names in an attached folder, one per line.
      - name: command_allowed_tools
        description: Tools that a slash command may use without asking, as an array.
      - name: plan_reminder_type
        description: Which form of the plan mode reminder was sent.
      - name: plan_is_sub_agent
        description: Whether the plan mode reminder went to a subagent.
      - name: plan_file_path
        description: Path of the plan file, on entering or leaving plan mode.
      - name: plan_exists
        description: Whether that plan file had been written.
      - name: skill_listing_content
        description: The list of available skills as the model saw it.
      - name: skill_listing_is_initial
        description: Whether this was the session's first list of skills.
      - name: skill_listing_count
        description: Number of skills in the list.
      - name: skill_dir
        description: Folder in which more skills were found during the session.
      - name: skill_names
        description: Names of the skills listed or found, as an array.
      - name: invoked_skills
        description: Skills used earlier and supplied again. attachment_invoked_skills has them as rows.
      - name: task_reminder_content
        description: The task or to-do list of which the model was reminded, as an array.
      - name: task_reminder_item_count
        description: Number of items on that list.
      - name: diagnostics_files
        description: Editor diagnostics by file. attachment_diagnostics_files has them as rows.
      - name: diagnostics_is_new
        description: Whether the diagnostics are new since the last report.
      - name: date_change_new_date
        description: The date that began during the session, as YYYY-MM-DD text.
      - name: deferred_added_names
        description: Tools that became available for loading on demand, as an array.
      - name: deferred_added_lines
        description: The lines that announced those tools to the model, as an array.
      - name: deferred_removed_names
        description: On-demand tools that were withdrawn, as an array.
      - name: mcp_added_names
        description: MCP servers whose instructions were added, as an array.
      - name: mcp_added_blocks
        description: The instructions of those servers, as an array.
      - name: mcp_removed_names
        description: MCP servers whose instructions were withdrawn, as an array.
      - name: ultrathink_level
        description: Reasoning effort that the ultrathink keyword asked for.
      - name: queued_command_prompt
        description: >-
          Input delivered in the middle of a turn. A block that is not text shows as its type in brackets,
          such as [image].
      - name: queued_command_mode
        description: Whether that input is a prompt or a task-notification.
      - name: nested_memory_path
        description: Path of a memory file, such as a subfolder's CLAUDE.md, loaded along the way.
      - name: nested_memory_memory_type
        description: Scope of the memory file, such as Project or User.
      - name: nested_memory_content
        description: Text of the memory file.
      - name: nested_memory_differs_from_disk
        description: Whether the model was given other text than the file holds.
      - name: deferred_readded_names
        description: On-demand tools that came back after being withdrawn, as an array.
      - name: reminder_text
        description: Text of a total_tokens_reminder.
      - name: truncation_banner
        description: The notice that a file was read only in part.
      - name: goal_met
        description: Whether the session's goal had been reached.
      - name: goal_condition
        description: The condition that defines the goal.
      - name: goal_sentinel
        description: True when the client flags the goal record as a marker.
      - name: goal_reason
        description: Why the goal was judged reached or not.
      - name: goal_iterations
        description: Rounds spent on the goal.
      - name: goal_duration_ms
        description: Milliseconds spent on the goal.
      - name: goal_tokens
        description: Tokens spent on the goal, by the client's count.
      - name: task_id
        description: Id of the background task being reported on.
      - name: task_type
        description: Kind of background task, such as local_agent.
      - name: task_description
        description: What the background task is for.
      - name: task_status
        description: State of the background task, such as running or completed.
      - name: task_delta_summary
        description: What the background task did since its last report.
      - name: task_output_file_path
        description: File that receives the background task's output.
      - name: queued_command_timestamp
        description: When the input was queued, UTC. entries.timestamp has the time of the line.
      - name: queued_command_origin
        description: Who or what sent the queued input, as an object with a kind.
      - name: queued_command_source_uuid
        description: The uuid of the message from which the queued input came.
      - name: queued_command_is_meta
        description: True when the client made the queued input itself.
      - name: deferred_pending_mcp_servers
        description: MCP servers that were still connecting, as an array.
      - name: auto_mode_reminder_type
        description: Which form of the auto mode reminder was sent. Older clients only.
      - name: auto_mode_consent_flow
        description: Whether auto mode's consent flow was on.
      - name: auto_mode_bash_first
        description: Auto mode's bashFirst flag, on entering or leaving the mode.
      - name: auto_mode_steer_only
        description: Auto mode's steerOnly flag, on entering or leaving the mode.
      - name: auto_mode_bypass
        description: Auto mode's bypass flag.
