models:
  - name: permission_mode_entries
    description: >-
      One row per permission-mode line. The client repeats these lines, and a session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: permission-mode}}
    columns:
      - &entry_id
        name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - name: permission_mode
        description: The mode, such as default, plan or acceptEdits.
      - &session_id
        name: session_id
        description: The session that the line names.

  - name: last_prompt_entries
    description: >-
      One row per last-prompt line, a bookmark for resuming the session. The client repeats these lines, and a
      session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: last-prompt}}
    columns:
      - *entry_id
      - name: leaf_uuid
        description: >-
          The newest line of the conversation at the time. Can match several rows of entries.uuid, or none.
      - name: last_prompt
        description: Text of the latest prompt, when the client records it.
      - *session_id

  - name: ai_title_entries
    description: One row per ai-title line. The client repeats these lines, and a session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: ai-title}}
    columns:
      - *entry_id
      - name: ai_title
        description: The title that a model gave the session.
      - *session_id

  - name: custom_title_entries
    description: >-
      One row per custom-title line. The client repeats these lines, and a session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: custom-title}}
    columns:
      - *entry_id
      - name: custom_title
        description: The title that the user gave the session, shown in place of a model's.
      - *session_id

  - name: agent_name_entries
    description: One row per agent-name line. The client repeats these lines, and a session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: agent-name}}
    columns:
      - *entry_id
      - name: agent_name
        description: Name under which the session's agent is shown.
      - *session_id

  - name: agent_color_entries
    description: One row per agent-color line. The client repeats these lines, and a session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: agent-color}}
    columns:
      - *entry_id
      - name: agent_color
        description: Colour in which the session's agent is shown.
      - *session_id

  - name: agent_setting_entries
    description: >-
      One row per agent-setting line. The client repeats these lines, and a session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: agent-setting}}
    columns:
      - *entry_id
      - name: agent_setting
        description: The agent definition that the session runs as.
      - *session_id

  - name: tag_entries
    description: One row per tag line. The client repeats these lines, and a session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: tag}}
    columns:
      - *entry_id
      - name: tag
        description: The label that the user put on the session.
      - *session_id

  - name: summary_entries
    description: >-
      One row per summary line, with which old clients titled a conversation. Compactions are in
      system_entries.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: summary}}
    columns:
      - *entry_id
      - name: leaf_uuid
        description: The uuid of the conversation's last line, often in another file.
      - name: summary
        description: The title.
      - name: session_id
        description: The session that the line names. Usually null.

  - name: task_summary_entries
    description: One row per task-summary line, a running note of what the agent is doing.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: task-summary}}
    columns:
      - *entry_id
      - name: summary
        description: The note.
      - *session_id
      - &timestamp
        name: timestamp
        description: When the line was written, UTC.

  - name: mode_entries
    description: One row per mode line. The client repeats these lines, and a session's last one holds.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: mode}}
    columns:
      - *entry_id
      - name: mode
        description: >-
          Whether the session is normal or a coordinator of other agents. Unrelated to the permission mode.
      - *session_id

  - name: atis_latch_entries
    description: One row per atis-latch line, an undocumented value that the client pins to a session.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: atis-latch}}
    columns:
      - *entry_id
      - name: atis
        description: The value, usually the empty string.
      - *session_id

  - name: bridge_session_entries
    description: One row per bridge-session line, which ties a session to its remote counterpart.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: bridge-session}}
    columns:
      - *entry_id
      - *session_id
      - name: bridge_session_id
        description: Id of the remote session.
      - name: last_sequence_num
        description: Number of the last event exchanged with it.
      - name: owner_account_uuid
        description: The account that owns the remote session.
      - name: owner_organization_uuid
        description: That account's organisation.

  - name: continued_in_entries
    description: >-
      One row per continued-in line, written when a session goes on under a new id, as on moving to the
      background.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: continued-in}}
    columns:
      - *entry_id
      - *session_id
      - name: continued_in_session_id
        description: The session that takes over.
      - *timestamp
