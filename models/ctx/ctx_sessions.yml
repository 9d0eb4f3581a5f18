models:
  - name: ctx_sessions
    description: One row per session of any agent that has a message of its own. Its subagents are part of it.
    data_tests:
      - keys: {arguments: {unique: [session_id]}, config: {tags: whole_build}}
    columns:
      - {name: session_id, description: The session.}
      - {name: agent, description: "{{ doc('sm_agent') }}"}
      - {name: title, description: "The title that the person or the client gave it, or else its first prompt."}
      - {name: project, description: "The project of its first message, as in billing_events."}
      - {name: cwd, description: The working directory of its first message.}
      - {name: started_at, description: "Time of its first message, in UTC."}
      - {name: ended_at, description: "Time of its last message, in UTC."}
      - {name: file_path, description: The file that its newest message came from. It may be gone.}
      - {name: message_count, description: "Its rows in ctx_session_entries, those of subagents included."}
      - {name: last_entry_id, description: The newest archive line that bears on it. It rises when the session changes.}
