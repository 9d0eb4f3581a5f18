models:
  - name: stg_archive__lines
    description: Every line in the archive, of any agent, rejected ones included.
  - name: stg_archive__files
    description: Every file that the loader has seen.
  - name: stg_claude_code__lines
    description: One row per record of a Claude Code transcript, still as JSON.
  - name: int_settings
    description: One row of settings. A change to it rebuilds the tables that read it.
    config:
      materialized: tracked_table
      meta: {refresh: lookup}
