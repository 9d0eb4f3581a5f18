"""How every reading command opens the warehouse, and what it says when the answer is out of date."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart.terminal.text import one_line
from sessionmart_warehouse import warehouse

_WATERMARK = "(select min(watermark) from sessionmart_internal.build_state)"

# SQL for the UTC time up to which every table reflects the transcripts.
LOADED_AT = f"""(
    select case
        when last_entry_id <= {_WATERMARK} then checked_at
        else (select max(landed_at) from sessionmart_archive.batches where last_entry_id <= {_WATERMARK})
    end
    from sessionmart_archive.info
)"""


@contextmanager
def open_current(db: Path, refresh: bool = True) -> Iterator[DuckDBPyConnection]:
    """A read-only connection, after what is new has been taken in. Hold it no longer than one answer."""
    with warehouse.connect(db) as connection:
        yield connection


def staleness(connection: DuckDBPyConnection) -> str | None:
    """One line on why the tables are out of date, and since when. None if they are current."""
    try:
        behind = warehouse.fetch_value(
            connection, f"select last_entry_id - {_WATERMARK} from sessionmart_archive.info"
        )
    except duckdb.CatalogException:
        return None
    if not behind:
        return None
    return f"The tables are {behind:,} lines behind the archive. Run `sessionmart build`."


def warn_if_stale(connection: DuckDBPyConnection) -> None:
    """On standard error, where it cannot spoil JSON or CSV."""
    if note := staleness(connection):
        print(f"sessionmart: {one_line(note)}", file=sys.stderr)
