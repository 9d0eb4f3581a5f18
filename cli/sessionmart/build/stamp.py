"""Remembers the last complete build, so that one with nothing new needs neither DuckDB nor dbt."""

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sessionmart.build.dbt_run import PROJECT_DIR, work_dir
from sessionmart_warehouse import settings

_PROJECT_PARTS = (
    "dbt_project.yml",
    "profiles.yml",
    "models",
    "macros",
    "seeds",
    "tests/data",
    "tests/generic",
)


class Stamp(NamedTuple):
    """`setup` covers all that a build depends on except the transcripts, which `sources` covers."""

    setup: str
    sources: str
    summary: list[str]


def setup_fingerprint() -> str:
    """Changes with the models, the user's CSV files, the settings and the machine's time zone."""
    places = [*(PROJECT_DIR / part for part in _PROJECT_PARTS), settings.config_dir(), Path("/etc/localtime")]
    if fleet := os.environ.get("SESSIONMART_FLEET"):
        places.append(Path(fleet))
    variables = sorted(item for item in os.environ.items() if item[0].startswith(("SESSIONMART_", "TZ")))
    files = [state for place in places for state in _file_states(place)]
    return hashlib.sha256(ascii([variables, files]).encode()).hexdigest()


def read(db: Path) -> Stamp | None:
    """The last complete build, unless anything has written to the warehouse since."""
    try:
        warehouse, *stamp = json.loads(_path(db).read_bytes())
    except (OSError, ValueError):
        return None
    return Stamp(*stamp) if warehouse == _warehouse_state(db) else None


def write(db: Path, stamp: Stamp) -> None:
    _path(db).write_text(json.dumps([_warehouse_state(db), *stamp]))


def _path(db: Path) -> Path:
    return work_dir(db) / "last_build.json"


def _warehouse_state(db: Path) -> list[str]:
    return [*_file_states(db), *_file_states(Path(f"{db.resolve()}.wal"))]


def _file_states(place: Path) -> Iterator[str]:
    below = (f"{folder}/{name}" for folder, _, names in os.walk(place) for name in names)
    for path in map(Path, sorted(below) or [str(place)]):
        if path.is_file():
            status = path.stat()
            yield f"{path} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
