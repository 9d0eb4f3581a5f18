name: sessionmart
version: "0.1.0"
config-version: 2
profile: sessionmart
require-dbt-version: [">=1.11.6", "<2.0.0"]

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
    landing:
      +docs: {node_color: "#8a6240"}
    staging:
      +docs: {node_color: "#7d8590"}
      +materialized: tracked_view
    pricing:
      +docs: {node_color: "#b08812"}
    transcript:
      +docs: {node_color: "#1b8a80"}
      +meta: {refresh: new_lines}
    messages:
      +docs: {node_color: "#52658a"}
      +meta: {refresh: changed_sessions}
    billing:
      +docs: {node_color: "#c0443c"}
      +meta: {refresh: changed_sessions}
    ctx:
      +docs: {node_color: "#8559c9"}
      +meta: {refresh: changed_sessions}
    marts:
      +docs: {node_color: "#2f6fde"}
    # Only the fleet runs on Spark. Its YAML turns it on when a fleet folder is given.
    fleet:
      +docs: {node_color: "#c2508f"}
      +materialized: table

seeds:
  +enabled: *on_duckdb

sources:
  +enabled: *on_duckdb

exposures:
  +enabled: *on_duckdb
