sessionmart:
  target: "{{ 'local' if env_var('SESSIONMART_SOURCES', '') or env_var('SESSIONMART_DB', '') else 'sample' }}"
  outputs:
    sample: &duckdb
      type: duckdb
      path: sample.duckdb
      threads: 1
      module_paths: [loaders]
      config_options:
        storage_compatibility_version: v1.4.0
        memory_limit: 1GB
    local:
      <<: *duckdb
      path: "{{ env_var('SESSIONMART_DB', '') }}"
