models:
  - name: stg_openclaw__lines
    description: >
      One row per OpenClaw, WednesdayAI or pi line that is a message, a session header or a choice of model.
      A table, so that each line is parsed and each prompt is cleaned once.
    config:
      materialized: tracked_table
      meta:
        refresh: new_lines
        line_types: [session, message, model_change, custom, custom_message, compaction, branch_summary]
        compress: [clean_text]

  - name: stg_openclaw__usage
    description: >
      One row per line with a usage object, its counts under one set of names. Counts are 0 when the object is of an
      unknown shape, and has_counts is then false.
    config:
      materialized: tracked_table
      meta:
        refresh: new_lines
        line_types: [message, compaction, branch_summary]

  - name: stg_openclaw__message_lines
    description: >
      One row per line that is or repeats a message, in the shape shared by all agents. The copies that a fork or a
      rewrite makes have the message_key of their original.

  - name: stg_openclaw__calls
    description: >
      One row per line that records a model call: a reply, or the call behind a summary or a tool result.
      Copies repeat a call.

  - name: stg_openclaw__session_keys
    description: One row per session whose key was ever seen, with what the key says about who drives the session.
