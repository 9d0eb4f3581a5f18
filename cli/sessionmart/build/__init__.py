"""The steps of `sessionmart build` around dbt: whether to run it, on what, and what to say after."""
