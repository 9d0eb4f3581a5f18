models:
  - name: schema_drift
    description: >-
      One row per line, block or attachment type that occurs in an agent's transcripts and has no table or columns
      yet. Such records keep their rows and type names, and the archive keeps all their content.
    data_tests:
      - keys: {arguments: {unique: [agent, kind, type_name]}, config: {tags: whole_build}}
    columns:
      - name: kind
        description: "Where the type occurs: line, user_block, assistant_block or attachment."
      - name: type_name
        description: The type as written, or (none) for a record that names no type.
      - name: occurrences
        description: Number of lines with the type, copies included.
      - name: example_entry_id
        description: The first entry that holds one.
      - {name: agent, description: "{{ doc('sm_agent') }}"}
