models:
  - name: content_replacement_entries
    description: >-
      One row per content-replacement line, which records tool results that were shortened in the context.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: content-replacement}}
    columns:
      - &entry_id
        name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - &session_id
        name: session_id
        description: The session that the line names.
      - name: replacements
        description: What was replaced and by what, as an array.
      - name: agent_id
        description: The subagent whose context was changed.

  - name: queue_operation_entries
    description: >-
      One row per queue-operation line, the bookkeeping of input that arrives while the agent is busy. The
      input is delivered by a later user or attachment line.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: queue-operation}}
    columns:
      - *entry_id
      - name: operation
        description: "What happened to the queue: enqueue, dequeue, remove or popAll."
      - &timestamp
        name: timestamp
        description: When the line was written, UTC.
      - *session_id
      - name: content
        description: The queued text. A list of blocks is kept as JSON text.

  - name: marble_origami_commit_entries
    description: >-
      One row per marble-origami-commit line, written when a stretch of the context is collapsed into a
      summary.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: marble-origami-commit}}
    columns:
      - *entry_id
      - *session_id
      - name: collapse_id
        description: Id of the collapse.
      - name: summary_uuid
        description: The uuid of the message that replaces the stretch.
      - name: summary_content
        description: That message's full text.
      - name: summary
        description: The summary alone.
      - name: first_archived_uuid
        description: First line of the collapsed stretch.
      - name: last_archived_uuid
        description: Last line of the collapsed stretch.

  - name: marble_origami_snapshot_entries
    description: >-
      One row per marble-origami-snapshot line, the state of context collapses that are prepared but not yet
      applied.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: marble-origami-snapshot}}
    columns:
      - *entry_id
      - *session_id
      - name: staged
        description: The prepared collapses, as an array.
      - name: armed
        description: Whether the trigger for preparing more is set.
      - name: last_spawn_tokens
        description: Size of the context, in tokens, when that trigger last fired.

  - name: speculation_accept_entries
    description: >-
      One row per speculation-accept line, written when the user accepts work that the client began ahead of
      time.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: speculation-accept}}
    columns:
      - *entry_id
      - *timestamp
      - name: time_saved_ms
        description: Waiting time saved in milliseconds, by the client's estimate.

  - name: fork_context_ref_entries
    description: >-
      One row per fork-context-ref line, with which a forked subagent points at its parent's history instead
      of copying it.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: fork-context-ref}}
    columns:
      - *entry_id
      - name: agent_id
        description: The forked subagent.
      - name: parent_session_id
        description: The session whose history it inherits.
      - name: parent_last_uuid
        description: The last line that it inherits.
      - name: context_length
        description: Length of the inherited history, probably in messages.

  - name: cost_state_entries
    description: >-
      One row per cost-state line, the client's own running totals for a session, with subagents and side
      calls. DO NOT SUM: each line includes the earlier ones, so take a session's last.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: cost-state}}
    columns:
      - *entry_id
      - *session_id
      - name: total_cost_usd
        description: >-
          The client's estimate of the cost so far, in US dollars. A running total, so do not sum it.
      - name: total_duration_ms
        description: Milliseconds for which the session has been open.
      - name: total_api_duration_ms
        description: Milliseconds spent waiting for the API so far.
      - name: total_tool_duration_ms
        description: Milliseconds spent running tools so far.
      - name: total_lines_added
        description: Lines of code added so far.
      - name: total_lines_removed
        description: Lines of code removed so far.
      - name: started_at
        description: When the client began counting, UTC.
      - name: has_unknown_model_cost
        description: Whether the client lacked a price for some model.
      - name: model_usage
        description: Tokens and cost so far, as an object keyed by model.

  - name: subagent_metadata
    description: >-
      One row per version of a subagent's agent-<id>.meta.json file. A file's highest entry_id is its current
      version. Not every subagent has such a file.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}}
    columns:
      - name: entry_id
        description: Key of this version in the archive. It has no row in entries.
      - name: file_path
        description: Absolute path of the .meta.json file.
      - name: agent_id
        description: The subagent's id, from the file name. Joins to transcripts.agent_id.
      - name: agent_type
        description: Type of the subagent, such as Explore or general-purpose.
      - name: description
        description: The parent's short description of the task.
      - name: tool_use_id
        description: The tool call that started the subagent.
      - name: spawn_depth
        description: How deeply the subagent is nested below the session.
      - name: parent_agent_id
        description: The subagent that started this one, if it was not the session itself.
      - name: agent_name
        description: Name given to the subagent.
      - name: model
        description: The model asked for, which can be an alias such as sonnet.
      - name: is_fork
        description: Whether the subagent inherited its parent's context.
      - name: worktree_path
        description: The git worktree that the subagent works in.
      - name: worktree_branch
        description: That worktree's branch.
      - name: workflow_phase
        description: The phase of the workflow that the subagent belongs to.
