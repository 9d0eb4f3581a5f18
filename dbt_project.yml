name: sessionmart
version: "0.2.0"
config-version: 2
profile: sessionmart
require-dbt-version: [">=1.12.8", "<2.0.0"]

clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  hints_enabled: false
  # In a partial build, a test that also reads a table left behind would fail for no fault.
  indirect_selection: buildable

on-run-start:
  - "{{ sessionmart.create_build_state() }}"
on-run-end:
  - "{{ sessionmart.report_rejected_lines(results) }}"

# A model is rebuilt whole unless its own file says otherwise: see macros/materializations/tracked_table.sql.
models:
  sessionmart:
    +enabled: &on_duckdb "{{ (target.type != 'spark') | as_bool }}"
    +materialized: tracked_table
    landing:
      +docs: {node_color: "#8a6240"}
    agents:
      +docs: {node_color: "#1b8a80"}
      claude_code:
        # The archive already holds the text, and a view is never behind it.
        transcript: {+materialized: tracked_view}
    core:
      +docs: {node_color: "#52658a"}
      # The overview of the docs site links to the models with this tag.
      contract:
        int_agent_messages: &main_path {+tags: main_path}
        int_agent_calls: *main_path
      messages:
        int_credited_lines: *main_path
        int_merged_messages: *main_path
        int_messages: *main_path
    pricing:
      +docs: {node_color: "#b08812"}
      int_priced_calls: *main_path
    billing:
      +docs: {node_color: "#c0443c"}
      billing_events: *main_path
    ctx:
      +docs: {node_color: "#8559c9"}
    marts:
      +docs: {node_color: "#2f6fde"}
      spend:
        hourly_costs: *main_path
        daily_costs: *main_path
    # Only the fleet runs on Spark. Its YAML turns it on when a fleet folder is given.
    fleet:
      +docs: {node_color: "#c2508f"}
      +materialized: table

# A refresh writes nothing to the transcript schema's views, so only a build by dbt checks them.
data_tests:
  sessionmart:
    agents:
      claude_code:
        transcript: {+tags: whole_build}

seeds:
  +enabled: *on_duckdb

sources:
  +enabled: *on_duckdb

exposures:
  +enabled: *on_duckdb
