sources:
  - name: archive
    schema: sessionmart_archive
    description: >
      Every transcript line that the loader has seen. It is the one part of the warehouse that cannot be
      rebuilt, and `--full-refresh` leaves it alone. docs/archive.md describes its format.
    tables:
      - name: records
        description: >
          One row per record, or per rejected stretch of a line, at a bounded width. Stored models read
          this table.
        columns:
          - &entry_id
            name: entry_id
            description: Rises in file order and from batch to batch. Never reused.
          - &batch_id
            name: batch_id
            description: Batch that landed the row.
          - &file_path
            name: file_path
            description: Real path of the file. For a part of one, such as a session in SQLite, `<path>#<part>`.
          - &file_format
            name: file_format
            description: The agent's name, such as `claude_code`. A side file's format starts with it.
          - &line_no
            name: line_no
            description: Physical line number, from 1, at the time the line was read.
          - &line_type
            name: line_type
            description: The record's `type`, or what stands for it in its format.
          - name: payload
            description: >
              The record as valid JSON, with a marker in place of each long value: the middle of a string,
              or a run of elements or members. NULL if rejected.
          - name: original
            description: As in `lines`, or a marker if the row has long values.
          - &reject_reason
            name: reject_reason
            description: Why the row has no payload.
          - name: has_long_values
            description: Whether `payload` or `original` holds a marker.
          - name: digest
            description: MD5 of the whole record, kept only if the row has long values.
      - name: long_values
        description: One row per piece of a value that was set apart. Equal values are stored once.
        columns:
          - name: value_id
            description: Hash of the value, as in its markers.
          - name: piece_no
            description: Position in the value, from 0.
          - name: piece
            description: Up to 8 KB of the line's JSON text, with its escapes. For `original`, base64.
      - name: lines
        description: >
          A view of `records` with the long values put back. Filter it by constants on its other columns,
          and only those lines are put together.
        columns:
          - *entry_id
          - *batch_id
          - *file_path
          - *file_format
          - *line_no
          - *line_type
          - name: payload
            description: The record as valid JSON, exactly as written unless it was repaired. NULL if rejected.
          - name: original
            description: The bytes in the file, kept only if the record was repaired or rejected.
          - *reject_reason
      - name: pruned_sessions
        description: One row each time a session was pruned.
        columns:
          - name: session_id
            description: The root session.
          - name: pruned_at
            description: When, in UTC.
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
          - name: tail_checksum
            description: CRC-32 of the last 256 KiB of those bytes, in a file of more than 4 MiB.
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
