models:
  - name: entries
    description: >-
      One row per record of a Claude Code transcript, of any type. The rest of a record is in the table for
      its type, under the same entry_id. History that a fork or replay copied appears once per copy. Apart
      from session_id, the columns from uuid on are filled only for user, assistant, system, attachment and
      progress lines.
    data_tests:
      - keys:
          name: keys_entries
          arguments:
            unique: [entry_id]
            references: [{columns: [file_path], to: "ref('transcripts')", to_columns: [file_path]}]
    columns:
      - name: entry_id
        description: Key of the record. Rises in file order and stays the same across builds.
      - name: file_path
        description: The file that holds the line. References transcripts.file_path.
      - name: line_no
        description: >-
          Line number in the file when the line was loaded, from 1. Records recovered from one damaged line
          share it.
      - name: type
        description: The line's type as written. Types without a table are counted in schema_drift.
      - name: subtype
        description: What a system line is about. Null for all other types.
      - name: uuid
        description: The client's id for the line. Copies repeat it, so it is no key.
      - name: parent_uuid
        description: >-
          The uuid of the line before this one in the conversation tree. Null at the start and at a
          compaction.
      - name: logical_parent_uuid
        description: On a compaction boundary, the uuid of the last line before it.
      - name: is_sidechain
        description: Whether the line belongs to a subagent or side question, away from the main conversation.
      - name: session_id
        description: >-
          The session that the line names. A subagent's lines name the parent. Some metadata types name none.
      - name: timestamp
        description: When the line was written, UTC. Metadata lines keep their time in their own tables.
      - name: user_type
        description: The client's class of user, nearly always external. Does not tell people from programs.
      - name: entrypoint
        description: How the client was started, such as cli or sdk-cli.
      - name: cwd
        description: Working directory at the time of the line.
      - name: version
        description: Claude Code release that wrote the line.
      - name: git_branch
        description: Branch checked out at the time of the line.
      - name: slug
        description: The client's readable nickname for the session.
      - name: agent_id
        description: The subagent that wrote the line.
      - name: team_name
        description: The agent team that the writer belongs to.
      - name: agent_name
        description: The writer's name within its team.
      - name: agent_color
        description: The colour in which the client shows the writer.
      - name: prompt_id
        description: Id shared by a prompt and the tool results that follow it.
      - name: is_meta
        description: True for text that the client gave the model without showing it. Otherwise mostly null.
      - name: forked_from_uuid
        description: On a line copied by a fork, the uuid of the original.
      - name: forked_from_session_id
        description: On a line copied by a fork, the session of the original.
      - name: session_kind
        description: bg for a session that runs in the background, otherwise null.
      - name: session_id_snake
        description: >-
          The line's separate session_id key, which can still name the original session after a resume. For
          joins, use session_id.
