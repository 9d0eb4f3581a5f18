sources:
  - name: archive
    schema: sessionmart_archive
    description: >
      Every transcript line that the loader has seen. It is the one part of the warehouse that cannot be
      rebuilt, and `--full-refresh` leaves it alone. docs/archive.md describes its format.
    tables:
      - name: lines
        description: One row per record, or per rejected stretch of a line.
        columns:
          - name: entry_id
            description: Rises in file order and from batch to batch. Never reused.
          - name: batch_id
            description: Batch that landed the row.
          - name: file_path
            description: Real path of the file. For a session in OpenClaw's SQLite, `<database>#<session id>`.
          - name: file_format
            description: "`claude_code`, `claude_code_agent_meta`, `openclaw` or `openclaw_session_keys`."
          - name: line_no
            description: Physical line number, from 1, at the time the line was read.
          - name: line_type
            description: The record's `type`, or `agent-meta` or `session-key` for those formats.
          - name: payload
            description: The record as valid JSON. NULL if rejected.
          - name: original
            description: The bytes in the file, kept only if the record was repaired or rejected.
          - name: reject_reason
            description: Why the row has no payload.
      - name: files
        description: One row per path seen, with how far it has been read.
        columns:
          - name: file_path
            description: As in `lines`.
          - name: file_format
            description: As in `lines`. NULL for a file that is skipped or still empty.
          - name: mtime
            description: Modification time when last read, in UTC.
          - name: ingested_at
            description: When it was last read, in UTC.
          - name: skip_reason
            description: Why it was skipped or could not be read to its end.
          - name: signature
            description: Size and time stamps when it was last read to its end.
          - name: bytes_read
            description: Offset at which reading goes on, after decompression.
          - name: lines_read
            description: Newlines before that offset.
          - name: checksum
            description: CRC-32 of the bytes before that offset. NULL if the next read must compare every line.
      - name: batches
        description: One row per transaction that landed lines, with its time, ids and counts.
      - name: info
        description: One row. It is stale when the loader has not run for a while, and clients delete transcripts.
        config:
          loaded_at_field: checked_at
          freshness:
            warn_after: {count: 7, period: day}
            error_after: {count: 25, period: day}
        columns:
          - name: format_version
            description: Version of the archive's layout.
          - name: generation
            description: Changes when lines are pruned, which makes every model rebuild.
          - name: last_entry_id
            description: Highest entry_id ever given.
          - name: checked_at
            description: When the loader last ran, in UTC.
