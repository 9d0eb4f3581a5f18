"""Open the warehouse file: the one place for its settings, its permissions and its format."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart_warehouse.errors import InUseError, UserError

NEWEST_ARCHIVE_FORMAT = 2
LOCK_WAIT_SECONDS = 5.0
ROW_GROUP_ROWS = 8192

# Version 1.4 of the storage opens in the older DuckDB clients that analysts' tools bundle. Rows are
# wide, so small row groups are what lets writes go straight to disk and scans use every thread. Each
# compressed column of a row group ends in a part-filled block; blocks under 64 KiB cannot pack integers.
_STORAGE_OPTIONS = f"storage_version 'v1.4.0', block_size 65536, row_group_size {ROW_GROUP_ROWS}"
# Each thread holds thousands of lines at a time, so their number bounds memory.
_MAX_THREADS = 4

_LOCK_ERROR = re.compile(r"Could not set lock|being used by another process|Unique file handle conflict")
_FOREIGN_LOG_ERROR = re.compile(r"WAL (checkpoint iteration )?does not match")
_LOCK_HOLDER = re.compile(r"(?:held|open) in\s+(.*?\(PID \d+\))")
_WRITE_ERROR = re.compile(r"No space left on device|Disk quota exceeded|File too large")


def connect(path: Path, read_only: bool = True, *, wait: float | None = None) -> DuckDBPyConnection:
    """Open the warehouse. For writing, take the path from `writing.writable`; a missing file is created."""
    connection = duckdb.connect()
    use(connection, path, catalog_name(path), read_only=read_only, wait=wait)
    return connection


def use(
    connection: DuckDBPyConnection, path: Path, name: str, *, read_only: bool, wait: float | None = None
) -> None:
    """Make the warehouse the current database of a new in-memory connection, or else close that."""
    try:
        path = Path(os.path.realpath(path.expanduser()))
        if read_only and not path.exists():
            raise UserError(f"There is no warehouse at {path}. Run `sessionmart build` first.")
        # DuckDB creates its log and spill files at any time, so only the mask keeps them private.
        os.umask(0o077)
        _configure(connection, path)
        attach(connection, path, name, read_only=read_only, wait=wait)
        connection.execute(f"use {quote_name(name)}")
        archive_format(connection)
    except BaseException:
        connection.close()
        raise


def attach(
    connection: DuckDBPyConnection, path: Path, name: str, *, read_only: bool, wait: float | None = None
) -> None:
    options = "read_only" if read_only else _STORAGE_OPTIONS
    statement = f"attach {quote_text(str(path))} as {quote_name(name)} (type duckdb, {options})"
    with nullcontext() if read_only else _creating(path):
        _attach_when_free(connection, statement, path, LOCK_WAIT_SECONDS if wait is None else wait)


def archive_format(connection: DuckDBPyConnection) -> int | None:
    """The archive's format version, or None without an archive. One that a newer release wrote is refused."""
    try:
        version: int = fetch_value(connection, "select format_version from sessionmart_archive.info")
    except duckdb.CatalogException:
        return None
    if version > NEWEST_ARCHIVE_FORMAT:
        raise UserError(
            f"The archive has format version {version}, and this release reads up to "
            f"{NEWEST_ARCHIVE_FORMAT}. Nothing was changed; upgrade sessionmart."
        )
    return version


def fetch_value(connection: DuckDBPyConnection, sql: str, parameters: Sequence[object] = ()) -> Any:
    return connection.execute(sql, parameters).fetchall()[0][0]


def cursor(connection: DuckDBPyConnection) -> DuckDBPyConnection:
    """Another connection to the same current database, with transactions of its own."""
    catalog = fetch_value(connection, "select current_database()")
    return connection.cursor().execute(f"use {quote_name(catalog)}")


def catalog_name(path: Path) -> str:
    """As in profiles.yml, since the statements that dbt compiled name it."""
    name = path.resolve().name.split(".")[0]
    is_usable = re.fullmatch(r"(?i)(?!(main|temp|system|memory|sessionmart_.*)$)[\w -]+", name)
    return name if is_usable else "warehouse"


def path_of(connection: DuckDBPyConnection) -> Path | None:
    path = fetch_value(
        connection, "select path from duckdb_databases() where database_name = current_database()"
    )
    return Path(path) if path else None


def spool_folder(path: Path) -> Path:
    return Path(f"{path}.spool")


def quote_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def quote_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@contextmanager
def explain_write_errors() -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, OSError) as error:
        if not (cause := _WRITE_ERROR.search(str(error))):
            raise
        raise UserError(
            f"Cannot write the warehouse: {cause[0].lower()}. "
            "Nothing is lost; make room and run the command again."
        ) from error


def _configure(connection: DuckDBPyConnection, path: Path) -> None:
    threads = min(fetch_value(connection, "select current_setting('threads')"), _MAX_THREADS)
    # Buffering more than one row group of wide rows only crowds the joins out of memory. Blocks freed by
    # an early checkpoint are used again by the tables that follow; those freed by a late one stay empty.
    # A list of sessions makes DuckDB expect few rows, and then join them by comparing every pair.
    connection.execute(
        f"""set threads = {threads};
        set autoinstall_known_extensions = false;
        set write_buffer_row_group_count = 1;
        set checkpoint_threshold = '4MB';
        set global asof_loop_join_threshold = 0;
        set temp_directory = {quote_text(f"{path}.tmp")}"""
    )
    limit_memory(connection)


def allow_whole_values(connection: DuckDBPyConnection) -> None:
    """For a reader who may ask for a very long value, which takes many times its size to put together."""
    if not os.environ.get("SESSIONMART_MEMORY_LIMIT"):
        connection.execute("reset memory_limit")


def limit_memory(connection: DuckDBPyConnection) -> None:
    threads = fetch_value(connection, "select current_setting('threads')")
    memory_limit = os.environ.get("SESSIONMART_MEMORY_LIMIT") or f"{max(1000, 400 * threads)}MB"
    try:
        connection.execute(f"set memory_limit = {quote_text(memory_limit)}")
    except duckdb.Error as error:
        raise UserError(
            f"SESSIONMART_MEMORY_LIMIT must be a size such as 4GB, not {memory_limit!r}."
        ) from error


@contextmanager
def _creating(path: Path) -> Iterator[None]:
    """Make way for a new file, and leave no half-written one, which DuckDB would never open."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and path.stat().st_size == 0:
            path.unlink()
        is_new = not path.exists()
    except OSError as error:
        raise UserError(f"Cannot create {path}: {error.strerror}.") from error
    try:
        yield
    except UserError as error:
        if is_new and _WRITE_ERROR.search(str(error)):
            path.unlink(missing_ok=True)
        raise


def _attach_when_free(connection: DuckDBPyConnection, statement: str, path: Path, wait: float) -> None:
    deadline = time.monotonic() + wait
    while True:
        try:
            connection.execute(statement)
        except duckdb.Error as error:
            message = str(error)
            if _FOREIGN_LOG_ERROR.search(message):
                raise UserError(
                    f"{path}.wal belongs to another version of the warehouse, as when a backup is restored "
                    "after a crash. Move it away and try again."
                ) from error
            if not _LOCK_ERROR.search(message):
                raise UserError(f"Cannot open {path}: {message.splitlines()[0]}") from error
            if time.monotonic() > deadline:
                holder = _LOCK_HOLDER.search(message)
                raise InUseError(
                    f"{path} is locked by {holder[1] if holder else 'another process'}. Let that build "
                    "finish, or close that connection and connect read-only, which blocks nothing."
                ) from error
            time.sleep(0.02)
        else:
            return
