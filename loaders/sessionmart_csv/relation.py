"""Hands the rows of a folder's files to a dbt model."""

import json
from pathlib import Path
from typing import Any

from sessionmart_csv import table
from sessionmart_csv.layouts import Layouts, relation_columns


def rows_of(path: str, content: bytes, layouts: Layouts) -> list[table.Row]:
    """A doubtful file gives one row with its `problem`. SQL raises that as one line, with no traceback."""
    name = Path(path).name.lower()
    try:
        return [row | {"file_name": name} for row in table.read(path, content, layouts[name])]
    except table.DoubtfulFile as doubt:
        return [{"problem": str(doubt)}]


def rows_in(folder: Path | None, layouts: Layouts) -> list[table.Row]:
    try:
        listed = sorted(folder.iterdir()) if folder and folder.is_dir() else []
        files = {path.name.lower(): path for path in listed if path.name.lower() in layouts}
        return [row for path in files.values() for row in rows_of(str(path), path.read_bytes(), layouts)]
    except OSError as error:
        return [{"problem": f"cannot read {error.filename}: {error.strerror}"}]


def duckdb_relation(session: Any, folder: Path | None, layouts: Layouts) -> Any:
    rows = json.dumps(rows_in(folder, layouts), default=str)
    structure = json.dumps([relation_columns(layouts)])
    return session.sql(f"select unnest(from_json(?, '{structure}'), max_depth := 2)", params=[rows])
