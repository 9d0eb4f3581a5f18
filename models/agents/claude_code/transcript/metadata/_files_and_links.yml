models:
  - name: pr_link_entries
    description: >-
      One row per pr-link line, which ties a session to a pull request. The client repeats these lines, so
      count distinct URLs.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: pr-link}}
    columns:
      - &entry_id
        name: entry_id
        description: The line that the row comes from. References entries.entry_id.
      - &session_id
        name: session_id
        description: The session that the line names.
      - name: pr_number
        description: Number of the pull request.
      - name: pr_url
        description: Address of the pull request.
      - name: pr_repository
        description: Its repository, as owner/name.
      - &timestamp
        name: timestamp
        description: When the line was written, UTC.

  - name: worktree_state_entries
    description: One row per worktree-state line, written when a session enters or leaves a git worktree.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: worktree-state}}
    columns:
      - *entry_id
      - *session_id
      - name: worktree_session
        description: >-
          The worktree's path, name and branch and the original directory, as an object. Null on leaving.

  - name: file_history_snapshot_entries
    description: One row per file-history-snapshot line, a checkpoint to which edited files can be rewound.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: file-history-snapshot}}
    columns:
      - *entry_id
      - name: message_id
        description: The uuid of the line at which the checkpoint was taken. Not an API message id.
      - name: snapshot
        description: The checkpoint's time and its backups by file path, as an object.
      - name: is_snapshot_update
        description: Whether the line amends an earlier checkpoint.

  - name: attribution_snapshot_entries
    description: >-
      One row per attribution-snapshot line, the client's running tally for crediting commits. Its counts are
      cumulative, so do not sum them.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: attribution-snapshot}}
    columns:
      - *entry_id
      - name: message_id
        description: The message at which the tally was taken.
      - name: surface
        description: The kind of client, such as cli.
      - name: file_states
        description: The agent's contribution to each file, as an object.
      - name: prompt_count
        description: Prompts so far.
      - name: prompt_count_at_last_commit
        description: Prompts up to the latest commit.
      - name: permission_prompt_count
        description: Permission requests so far.
      - name: permission_prompt_count_at_last_commit
        description: Permission requests up to the latest commit.
      - name: escape_count
        description: Presses of Escape so far.
      - name: escape_count_at_last_commit
        description: Presses of Escape up to the latest commit.

  - name: file_history_delta_entries
    description: One row per file-history-delta line, which adds one file's backup to a checkpoint.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: file-history-delta}}
    columns:
      - *entry_id
      - name: message_id
        description: The uuid of the line that changed the file. Not an API message id.
      - name: snapshot_message_id
        description: The checkpoint, as its message_id in file_history_snapshot_entries.
      - name: tracking_path
        description: Path of the file.
      - name: backup_file_name
        description: Name of the backup. Null when the file did not exist before.
      - name: backup_version
        description: Number of the backup among those of the file.
      - name: backup_time
        description: When the backup was made, UTC.
      - name: real_parent_dir
        description: The file's folder, with links resolved.
      - *timestamp

  - name: frame_link_entries
    description: One row per frame-link line, which ties a session to a page that it published.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: frame-link}}
    columns:
      - *entry_id
      - *session_id
      - name: path
        description: The local file behind the page.
      - name: frame_url
        description: Address of the page.
      - name: title
        description: Title of the page.
      - name: artifact_count
        description: Number of artifacts that the client counts for the session.
      - *timestamp

  - name: artifact_autoreact_ledger_entries
    description: >-
      One row per artifact-autoreact-ledger line, the client's record of automatic reactions to activity on
      published artifacts.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: artifact-autoreact-ledger}}
    columns:
      - *entry_id
      - name: ledger_version
        description: Version of the record's format.
      - *session_id
      - name: account_uuid
        description: The account that the record belongs to.
      - name: artifacts
        description: The record for each artifact, as an object keyed by artifact id.

  - name: artifact_comment_monitor_entries
    description: >-
      One row per artifact-comment-monitor line, the state of watching published artifacts for comments.
    data_tests:
      - one_row_per_entry: {arguments: {entry_type: artifact-comment-monitor}}
    columns:
      - *entry_id
      - name: state_version
        description: Version of the state's format.
      - *session_id
      - name: artifacts
        description: The state for each artifact, as an object keyed by artifact id.
