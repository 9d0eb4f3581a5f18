name: sessionmart
version: "0.1.0"
config-version: 2
profile: sessionmart
require-dbt-version: [">=1.11.0", "<2.0.0"]

clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  # In a partial build, a test that also reads a table left behind would fail for no fault.
  indirect_selection: buildable

on-run-start:
  - "{{ sessionmart.create_build_state() }}"
on-run-end:
  - "{{ sessionmart.report_rejected_lines(results) }}"

# `refresh` says how a table is kept current: see macros/materializations/tracked_table.sql.
models:
  sessionmart:
    +enabled: &on_duckdb "{{ (target.type != 'spark') | as_bool }}"
    +materialized: tracked_table
    +meta: {refresh: all_rows}
    staging:
      +materialized: tracked_view
    transcript:
      +meta: {refresh: new_lines}
    messages:
      +meta: {refresh: changed_sessions}
    billing:
      +meta: {refresh: changed_sessions}
    ctx:
      +meta: {refresh: changed_sessions}
    # Only the fleet runs on Spark. Its YAML turns it on when a fleet folder is given.
    fleet:
      +materialized: table

seeds:
  +enabled: *on_duckdb

exposures:
  +enabled: *on_duckdb
