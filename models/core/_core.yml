models:
  - name: int_settings
    description: One row of settings. A change to it rebuilds the tables that read it.
    data_tests:
      - keys: {arguments: {unique: [time_zone]}}

  - name: int_line_sessions
    description: >
      One row per row of the archive and session that it goes with, rejected lines included. `prune` removes a line
      when it removes all of that line's sessions.
