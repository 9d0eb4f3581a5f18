"""The rows of teams.csv and budgets.csv, on DuckDB."""

from pathlib import Path
from typing import Any

from sessionmart_csv.layouts import FLEET_FILES
from sessionmart_csv.relation import duckdb_relation


def model(dbt: Any, session: Any) -> Any:
    return duckdb_relation(session, Path(dbt.config.meta_get("folder")).expanduser(), FLEET_FILES)
