"""Remembers how the last build ended, so that one with nothing new needs neither DuckDB nor dbt."""

import time
from pathlib import Path
from typing import NamedTuple

from sessionmart.build.project import file_state
from sessionmart_loader.discovery import Scan
from sessionmart_warehouse import account


class Stamp(NamedTuple):
    """`setup` covers all that a build depends on except the transcripts, which `sources` covers.

    `tested_through` is the last line that the data tests have passed. With `must_retry`, a file was locked.
    All that the sources held at `looked_at` is in the tables.
    """

    setup: str
    sources: str
    source_bytes: int
    tested_through: int
    summary: list[str]
    must_retry: bool = False
    looked_at: float = 0


class Failure(NamedTuple):
    setup: str
    sources: str
    cause: str
    time: float


def read(db: Path) -> Stamp | None:
    """The last complete build."""
    saved = account.read(db, "last_build")
    return Stamp(*saved["stamp"]) if saved else None


def write(db: Path, stamp: Stamp) -> None:
    account.write(db, "last_build", {"warehouse": _warehouse_state(db), "stamp": stamp})
    account.forget(db, "failure")


def is_untouched(db: Path) -> bool:
    """Whether nothing has written to the warehouse since the last complete build."""
    saved = account.read(db, "last_build")
    return bool(saved) and saved["warehouse"] == _warehouse_state(db)


def current(db: Path, setup: str, scan: Scan, *, retry: bool = True) -> Stamp | None:
    """The last build, if another would change nothing. With `retry`, a file that was locked counts as new."""
    last = read(db)
    if last and last.must_retry and retry:
        return None
    return last if last and (last.setup, last.sources) == (setup, scan.digest) and is_untouched(db) else None


def read_failure(db: Path) -> Failure | None:
    """The last build, if dbt failed in it."""
    saved = account.read(db, "failure")
    return Failure(*saved) if saved else None


def write_failure(db: Path, setup: str, sources: str, cause: str) -> None:
    account.write(db, "failure", Failure(setup, sources, cause, time.time()))


def _warehouse_state(db: Path) -> list[str]:
    return [file_state(f"{db.resolve()}{suffix}") for suffix in ("", ".wal")]
