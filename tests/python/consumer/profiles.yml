shop_analytics:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: warehouse.duckdb
      threads: 4
      module_paths: [dbt_packages/sessionmart/loaders]
