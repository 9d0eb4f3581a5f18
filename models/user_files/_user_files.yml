models:
  - name: stg_user_files
    description: >
      One row per row of the user's prices.csv, discounts.csv, aliases.csv and projects.csv, with the columns of all
      four, which loaders/sessionmart_csv/layouts.py lists. Read it through a `lookup` model, so that only an edit of a
      file rebuilds what depends on it.
    config:
      materialized: table
      meta:
        refresh: lookup
        folder: "{{ var('sessionmart_config', '') }}"
        target_name: "{{ target.name }}"
      post_hook: "select error(problem) from {{ this }} where problem is not null"
    data_tests:
      - keys: {arguments: {unique: [file_name, row_no]}}
    columns:
      - {name: file_name, description: "Name of the file, in lower case."}
      - {name: place, description: "The file's path and the row, to begin a message with."}
      - {name: row_no, description: "The row as a spreadsheet numbers it."}
      - {name: problem, description: Why a file cannot be read. It stops the build.}

  - name: int_project_names
    description: One row per row of the user's projects.csv. The first whose pattern matches a folder names it.
    data_tests:
      - keys: {arguments: {unique: [row_no]}}
    columns:
      - {name: pattern, description: "A path, in which `*` stands for any text."}
      - {name: project, description: The name of the project.}
      - {name: row_no, description: The row in the file.}
      - {name: like_pattern, description: "The pattern for LIKE, on a path in lower case that ends in a slash."}
