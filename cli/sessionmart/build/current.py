"""How every reading command opens the warehouse, and what it says when the answer is out of date."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart.build import refresh as refreshing
from sessionmart.build import stamp
from sessionmart.terminal.text import one_line
from sessionmart_warehouse import settings, warehouse, writing
from sessionmart_warehouse.errors import UserError

_WATERMARK = "(select min(watermark) from sessionmart_internal.build_state)"

# SQL for the UTC time up to which every table reflects the transcripts.
LOADED_AT = f"""(
    select case
        when last_entry_id <= {_WATERMARK} then checked_at
        else (select max(landed_at) from sessionmart_archive.batches where last_entry_id <= {_WATERMARK})
    end
    from sessionmart_archive.info
)"""

# DuckDB's lock on the file belongs to the process, and goes with the first of its connections that closes.
_one_thread_at_a_time = threading.RLock()


@contextmanager
def open_current(db: Path, refresh: bool = True, problem: str | None = None) -> Iterator[DuckDBPyConnection]:
    """A read-only connection, after what is new has been taken in. Hold it no longer than one answer.

    A caller that has tried to refresh by itself passes on its `problem`.
    """
    with _one_thread_at_a_time:
        problem = try_to_refresh(db) if refresh else problem
        with writing.connect_between_writes(db) as connection:
            if problem:
                connection.execute(f"set variable not_refreshed = {warehouse.quote_text(one_line(problem))}")
            yield connection


def staleness(connection: DuckDBPyConnection) -> str | None:
    """One line on how old the tables are and why, if they are behind or could not be refreshed."""
    try:
        [(behind, problem)] = connection.execute(
            f"""select last_entry_id - coalesce({_WATERMARK}, 0), getvariable('not_refreshed')
            from sessionmart_archive.info"""
        ).fetchall()
    except duckdb.CatalogException:
        # A fleet's warehouse has no archive.
        return None
    db = warehouse.path_of(connection)
    if not problem and db and (failure := stamp.read_failure(db)):
        problem = failure.cause
    if not (behind or problem):
        return None
    loaded_at = warehouse.fetch_value(connection, f"select strftime({LOADED_AT}, '%Y-%m-%d %H:%M')")
    age = f"are as of {loaded_at} UTC" if loaded_at else "are incomplete"
    lag = f", {behind:,} line{'s' * (behind != 1)} behind the archive" if behind else ""
    return one_line(f"The tables {age}{lag}. {problem or 'A build did not finish. Run `sessionmart build`.'}")


def warn_if_stale(connection: DuckDBPyConnection) -> None:
    """On standard error, where it cannot spoil JSON or CSV."""
    if note := staleness(connection):
        print(f"sessionmart: {note}", file=sys.stderr)


def try_to_refresh(db: Path) -> str | None:
    """Why it could not be done. If there is nothing to answer from either, that is an error."""
    with _one_thread_at_a_time:
        try:
            if db.exists() or db == settings.default_db().absolute():
                refreshing.refresh(db)
        except (UserError, OSError, duckdb.Error) as error:
            if not db.exists():
                raise
            return str(error)
    return None
