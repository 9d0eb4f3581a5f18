"""The `sessionmart` command: thin wrappers over the dbt project and its tables."""
