models:
  - name: transcripts
    description: >-
      One row per Claude Code transcript path that has given at least one entry. A row stays after its file is
      deleted, and a moved or copied file gets a row of its own.
    data_tests:
      - keys: {arguments: {unique: [file_path]}}
    columns:
      - name: file_path
        description: Absolute path of the file. Unique.
      - name: session_id
        description: >-
          The first session id found in the file. For a subagent's file, this is the parent session.
      - name: is_subagent
        description: Whether the file is named agent-<id>.jsonl, as a subagent's is.
      - name: agent_id
        description: The subagent's id, from the file name. Null for a session's own file.
      - name: parent_session_id
        description: The session that started the subagent. Null for a session's own file.
      - name: entry_count
        description: Number of rows that the file has in entries.
      - name: first_timestamp
        description: Earliest entries.timestamp in the file, UTC.
      - name: last_timestamp
        description: Latest entries.timestamp in the file, UTC.
      - name: mtime
        description: When the file was last modified, as the loader last saw it, UTC.
      - name: ingested_at
        description: When the loader last read the file, UTC.
