"""What this account remembers about each warehouse.

Paths to read and statements to run are kept here and never in the warehouse, so that opening a file from
elsewhere reads and runs nothing.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from sessionmart_warehouse import settings


class Origin(NamedTuple):
    """How a warehouse is built.

    warehouse_id   also stands in the file, which tells it from another that was put at the same path.
    project        the folder of the dbt project, or None for the one inside the installed command.
    settings       the environment variables that the models read.
    sources        every path that it has been built from.
    client_places  the variables by which the clients' standard folders are found, if it reads those.
    """

    warehouse_id: str
    project: str | None
    settings: dict[str, str]
    sources: list[str]
    client_places: dict[str, str] | None


def read_origin(db: Path) -> Origin | None:
    fields = read(db, "origin")
    return Origin(**fields) if fields else None


def write_origin(db: Path, origin: Origin) -> None:
    if origin != read_origin(db):
        write(db, "origin", origin._asdict())


def read(db: Path, name: str) -> Any:
    try:
        return json.loads((folder(db) / f"{name}.json").read_bytes())
    except OSError, ValueError:
        return None


def write(db: Path, name: str, value: object) -> None:
    """Readers take no lock, so the file is replaced in one step. Writers hold the warehouse's lock."""
    draft = folder(db) / f"{name}.draft"
    draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft.write_text(json.dumps(value))
    draft.replace(draft.with_suffix(".json"))


def forget(db: Path, *names: str) -> None:
    for name in names:
        (folder(db) / f"{name}.json").unlink(missing_ok=True)


def folder(db: Path) -> Path:
    return settings.state_dir() / hashlib.sha256(os.fsencode(db.resolve())).hexdigest()[:16]
