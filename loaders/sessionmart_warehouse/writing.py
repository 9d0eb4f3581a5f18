"""Change the warehouse: one writer at a time, and in a copy when it would otherwise be in a reader's way.

    with writable(db) as path:        # a build: `path` is the warehouse, or a copy that then replaces it
    with replacement(db) as path:     # prune, migration: fill the new file `path`, reading `db` read-only

Close every connection to `path` before the block ends. Both take the lock, which a thread may hold twice.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb
lazy from filelock import FileLock, Timeout

from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import InUseError, UserError

# A report is over within this time, and waiting for it is cheaper than a copy.
READER_WAIT_SECONDS = 0.4
_SILENT_WAIT_SECONDS = 5
_POLL_SECONDS = 0.02


@contextmanager
def locked(db: Path, wait: float | None = None, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """Keep other builds, prunes and migrations out. Without `wait`, wait for as long as theirs takes."""
    db = db.resolve()
    if db.is_dir():
        raise UserError(f"Cannot open {db}: it is a folder.")
    lock = FileLock(f"{db}.lock", mode=0o600, is_singleton=True)
    os.umask(0o077)
    try:
        db.parent.mkdir(parents=True, exist_ok=True)
        _acquire(lock, wait, on_wait)
    except Timeout as error:
        raise InUseError(f"Another build or prune of {db} is running.") from error
    except OSError as error:
        raise UserError(f"Cannot write in {db.parent}: {error.strerror}.") from error
    try:
        if lock.lock_counter == 1:
            _clear_up_after_kill(db)
        yield
    finally:
        lock.release()


@contextmanager
def writable(db: Path, *, is_long: bool = False) -> Iterator[Path]:
    """The file to write to. What was committed is kept even if the block fails, in a copy as in place."""
    db = db.resolve()
    with locked(db):
        if not _needs_copy(db, is_long):
            yield db
            return
        with copy_of(db) as copy:
            yield copy


@contextmanager
def connect_to_write(db: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """For a short change: in place if no reader stays, and else in a copy."""
    with locked(db), ExitStack() as stack:
        try:
            connection = warehouse.connect(db, read_only=False, wait=READER_WAIT_SECONDS)
        except InUseError:
            connection = warehouse.connect(stack.enter_context(copy_of(db)), read_only=False)
        with connection:
            yield connection


def connect_between_writes(db: Path) -> duckdb.DuckDBPyConnection:
    """Connect read-only. A build that has the file is waited for, and any other writer is named."""
    try:
        return warehouse.connect(db, wait=1)
    except InUseError:
        with locked(db):
            return warehouse.connect(db, wait=1)


@contextmanager
def copy_of(db: Path) -> Iterator[Path]:
    """A copy that replaces the warehouse when the block ends. Readers keep the snapshot that they opened."""
    db = db.resolve()
    failure = None
    # Closing any handle on a file drops the process's lock on it, so `original` stays open to the end.
    with replacement(db) as copy, db.open("rb") as original, warehouse.connect(db):
        with warehouse.explain_write_errors(), copy.open("wb") as target:
            shutil.copyfileobj(original, target, 2**20)
            if _log_of(db).exists():
                shutil.copyfile(_log_of(db), _log_of(copy))
        try:
            yield copy
        except (Exception, KeyboardInterrupt) as error:
            failure = error
        # The slow step, done while read-write clients are still kept out.
        _flush(copy)
    if failure:
        raise failure


@contextmanager
def replacement(db: Path) -> Iterator[Path]:
    """A path for a new file, which takes the warehouse's place if the block succeeds.

    Keep `db` open read-only while reading from it: that keeps read-write clients out.
    """
    db = db.resolve()
    with locked(db):
        folder = _draft_folder(db)
        folder.mkdir(mode=0o700)
        try:
            draft = folder / db.name
            yield draft
            _flush(draft)
            _copy_permissions(db, draft)
            draft.replace(_ready_file(db))
            _put_in_place(db)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def restore_row_groups(db: Path) -> None:
    """Undo what a plain DuckDB client's write does: it merges the row groups, which doubles the file."""
    with locked(db):
        with warehouse.connect(db) as connection:
            # An archive of format 1 may be too wide to copy, and is about to be rewritten anyway.
            if warehouse.archive_format(connection) == 1 or not _has_merged_row_groups(connection):
                return
        with replacement(db) as draft, warehouse.connect(db) as connection, warehouse.explain_write_errors():
            name = warehouse.quote_name(warehouse.catalog_name(db))
            # No warehouse has a dot in its name, so this cannot clash with the old one.
            warehouse.attach(connection, draft, "restored.new", read_only=False)
            connection.execute(f'copy from database {name} to "restored.new"')


def _acquire(lock: FileLock, wait: float | None, on_wait: Callable[[], None] | None) -> None:
    if on_wait:
        with suppress(Timeout):
            lock.acquire(timeout=_SILENT_WAIT_SECONDS, poll_interval=_POLL_SECONDS)
            return
        on_wait()
    lock.acquire(timeout=-1 if wait is None else wait, poll_interval=_POLL_SECONDS)


def _has_merged_row_groups(connection: duckdb.DuckDBPyConnection) -> bool:
    """Such a write merges them in every table, so the archive's longest one tells."""
    longest = connection.execute(
        """select table_name, estimated_size from duckdb_tables()
        where database_name = current_database() and schema_name = 'sessionmart_archive'
        order by estimated_size desc limit 1"""
    ).fetchall()
    return any(
        warehouse.fetch_value(
            connection,
            "select count(distinct row_group_id) * ? < ? from pragma_storage_info(?)",
            [warehouse.ROW_GROUP_ROWS, rows, f"sessionmart_archive.{warehouse.quote_name(table)}"],
        )
        for table, rows in longest
        if rows > warehouse.ROW_GROUP_ROWS
    )


def _needs_copy(db: Path, is_long: bool) -> bool:
    if not (db.exists() and db.stat().st_size):
        return False
    if is_long and shutil.disk_usage(db.parent).free > 2 * db.stat().st_size:
        return True
    try:
        warehouse.connect(db, read_only=False, wait=READER_WAIT_SECONDS).close()
    except InUseError:
        return True
    return False


def _flush(draft: Path) -> None:
    """Make it one whole file on disk, with no log beside it."""
    with warehouse.explain_write_errors():
        if _log_of(draft).exists():
            with warehouse.connect(draft, read_only=False) as connection:
                connection.execute("checkpoint")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())


def _copy_permissions(db: Path, draft: Path) -> None:
    """The owner may have opened the warehouse to a BI tool's group."""
    if db.exists():
        shutil.copymode(db, draft)
        if (group := db.stat().st_gid) != draft.stat().st_gid:
            with suppress(PermissionError):
                os.chown(draft, -1, group)


def _put_in_place(db: Path) -> None:
    # The old log would be replayed into the new file. Its rows are safe in the ready file meanwhile.
    _log_of(db).unlink(missing_ok=True)
    try:
        _ready_file(db).replace(db)
    except PermissionError as error:
        raise InUseError(f"Cannot replace {db}. Close the programs that have it open.") from error


def _clear_up_after_kill(db: Path) -> None:
    if _ready_file(db).exists():
        _put_in_place(db)
    shutil.rmtree(_draft_folder(db), ignore_errors=True)


def _log_of(db: Path) -> Path:
    return Path(f"{db}.wal")


def _draft_folder(db: Path) -> Path:
    return Path(f"{db}.next")


def _ready_file(db: Path) -> Path:
    return Path(f"{db}.ready")
