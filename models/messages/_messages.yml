models:
  - name: int_claude_code__user_lines
    description: One row per Claude Code `user` line, with who or what wrote it.
    config: {materialized: ephemeral}
  - name: int_claude_code__responses
    description: One row per line that holds a response, or a part or a copy of one.
    config: {materialized: ephemeral}
  - name: int_claude_code__message_lines
    description: Claude Code's lines in the shape of int_message_lines.
    config: {materialized: tracked_view}

  - name: int_message_lines
    description: >
      One row per line that is a message, a part of one or a copy of one, for every agent.
      Lines of one message share `message_key`.
    config:
      meta: {refresh: new_lines, compress: [clean_text]}
  - name: int_session_facts
    description: Subagent metadata, worktrees and session keys, by root session.
    config: {materialized: tracked_view}
  - name: int_sessions
    description: >
      One row per root session. `last_entry_id` is the newest line, here or in a session that shares a message,
      that can affect it: incremental tables replace the sessions where it has passed their watermark.
    config:
      meta: {refresh: all_rows}
  - name: int_credited_lines
    description: >
      One row per message line, with the session that its message is credited to and whether it is the one line
      whose usage counts. This is the only place where messages are deduplicated.
  - name: int_merged_messages
    description: One row per message, numbered within its session.
    config: {materialized: ephemeral}
  - name: int_projects
    description: One row per root session and working directory, with the project that it counts towards.
    config: {materialized: ephemeral}
  - name: int_messages
    description: One row per message, with its trigger, turn and project, and without its content.
    config:
      meta: {compress: [clean_text]}
