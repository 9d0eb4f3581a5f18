models:
  - name: int_line_contents
    config: {materialized: ephemeral}
  - name: ctx_session_entries
    config:
      meta: {compress: [content_text, content_blocks]}
  - name: ctx_turns
    config:
      meta: {session_column: session_id}
