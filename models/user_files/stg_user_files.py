"""The rows of the user's own CSV files."""

from pathlib import Path
from typing import Any

from sessionmart_csv.layouts import CONFIG_FILES
from sessionmart_csv.relation import duckdb_relation
from sessionmart_warehouse import settings


def folder_to_read(chosen: str, target_name: str) -> Path | None:
    if chosen:
        return Path(chosen).expanduser()
    # The sample's build never reads the home folder.
    return None if target_name == "sample" else settings.config_dir()


def model(dbt: Any, session: Any) -> Any:
    folder = folder_to_read(dbt.config.meta_get("folder"), dbt.config.meta_get("target_name"))
    return duckdb_relation(session, folder, CONFIG_FILES)
