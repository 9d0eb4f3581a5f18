models:
  - name: landed_batches
    description: >
      Runs the loader, which appends the transcripts' new lines to the archive. Its rows are a copy of
      the archive's `batches`, as of the last plain `dbt build`.
    config:
      materialized: table
      schema: sessionmart_internal
      meta:
        sources: "{{ tojson(var('sessionmart_sources', [])) }}"
        target_name: "{{ target.name }}"
      post_hook: >
        select error(getvariable('sessionmart_load_error'))
        where getvariable('sessionmart_load_error') is not null

  - name: rejected_lines
    description: >
      One row per stretch of a line that is not a whole JSON record. Whole records on the same line
      were loaded, and no other table reads these bytes.
    data_tests:
      - keys: {arguments: {unique: [entry_id]}, config: {tags: whole_build}}
    config:
      materialized: tracked_view
    columns:
      - name: file_path
        description: File that holds the line.
      - name: line_no
        description: Physical line number, from 1, at the time the line was read.
      - name: reason
        description: Why it was rejected. It is not a JSON object, is cut off, is too long or is nested too deep.
      - name: raw_bytes
        description: The bytes as the file held them. Of a line past the size limit, the first 64 KiB.
      - name: entry_id
        description: Its row in the archive. No entry has this id.

  - name: skipped_files
    description: One row per file that looked like a transcript but is something else, or could not be read.
    data_tests:
      - keys: {arguments: {unique: [file_path]}, config: {tags: whole_build}}
    config:
      materialized: tracked_view
    columns:
      - name: file_path
        description: Absolute path of the file, or of a folder that could not be listed.
      - name: reason
        description: Why it was skipped. A reason that starts with `unreadable` may hide history.
      - name: mtime
        description: When the file was last modified, in UTC.

  - name: stg_archive__records
    description: Every record of any agent, rejected ones included, with markers in place of long values.
  - name: stg_archive__lines
    description: The same with whole values. Only views may read it.
  - name: stg_archive__files
    description: Every file that the loader has seen.
