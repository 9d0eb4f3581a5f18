# DuckDB starts in memory and the plugin attaches the warehouse file. That lets it create the file
# for its owner only, wait for a lock, and refuse a newer archive before dbt writes anything.
sessionmart:
  target: "{{ 'local' if env_var('SESSIONMART_SOURCES', '') or env_var('SESSIONMART_DB', '') else 'sample' }}"
  outputs:
    sample: &duckdb
      type: duckdb
      threads: 1
      module_paths: [loaders]
      path: ":memory:/sample"
      plugins:
        - module: sessionmart_loader.dbt_plugin
          config: {project_file: sample.duckdb}
    local:
      <<: *duckdb
      # dbt names the database after the last part. That is the file's name, as in any DuckDB client,
      # unless the name is reserved or has characters that dbt cannot quote.
      path: >-
        {%- set name = modules.re.split('[/\\\\]', env_var('SESSIONMART_DB', '') or 'sessionmart')[-1].split('.')[0] -%}
        :memory:/{{ name if modules.re.fullmatch('(?i)(?!(main|temp|system|memory|sessionmart_.*)$)[\\w -]+', name) else 'warehouse' }}
      plugins:
        - module: sessionmart_loader.dbt_plugin
    # The fleet models on a Spark inside this process, kept under target/. docs/fleet.md covers a cluster.
    spark:
      type: spark
      method: session
      host: localhost
      schema: sessionmart
      threads: 1
      server_side_parameters:
        spark.driver.memory: 3g
        spark.driver.host: 127.0.0.1
        spark.driver.extraJavaOptions: "-Dderby.system.home='{{ env_var('DBT_TARGET_PATH', 'target') }}/spark'"
        spark.sql.warehouse.dir: "{{ env_var('DBT_TARGET_PATH', 'target') }}/spark/warehouse"
        spark.sql.shuffle.partitions: "8"
        spark.log.level: ERROR
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
