"""The SQLite store beside the warehouse, which `search` keeps current. It can be deleted at any time."""

import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from sessionmart.publish import layout, sqlite_store
from sessionmart_warehouse.errors import UserError

Answer = TypeVar("Answer")

# Long enough for another search to finish the first load of a very large store.
_LOCK_WAIT_SECONDS = 600


def path_for(db: Path) -> Path:
    return Path(f"{db.resolve()}.search.sqlite")


def discard(db: Path) -> None:
    """Delete the store, and the journal that a killed update leaves."""
    for suffix in ("", "-journal"):
        Path(f"{path_for(db)}{suffix}").unlink(missing_ok=True)


def ask(db: Path, question: Callable[[sqlite3.Connection], Answer]) -> Answer:
    """Put a question to the store, once it is as current as the warehouse.

    If the warehouse has changed and cannot be read, this fails: the old rows may have been pruned.
    """
    if not sqlite_store.has_fts5():
        raise UserError("search needs FTS5, which this Python's SQLite lacks; use ctx_search() in SQL")
    layout.require_warehouse(db)

    def attempt() -> Answer:
        with sqlite_store.connect(path_for(db), lock_wait_seconds=_LOCK_WAIT_SECONDS) as store:
            if _synchronized_at(store) != _file_state(db):
                _update(store, db)
            store.execute("begin")
            return question(store)

    try:
        return attempt()
    except sqlite3.OperationalError:
        # Locks, permissions or space, which starting again would not cure.
        raise
    except (sqlite3.DatabaseError, layout.OtherFormatError):
        discard(db)
        return attempt()


def _update(store: sqlite3.Connection, db: Path) -> None:
    store.execute("begin immediate")
    # Taken before the warehouse is read, so that a build in between causes another update.
    state, last_state = _file_state(db), _synchronized_at(store)
    if state == last_state:
        # Another search did the work while this one waited.
        store.execute("rollback")
        return
    if last_state is None and sys.stderr.isatty():
        print("Indexing the warehouse for its first search...", file=sys.stderr)
    changes = sqlite_store.synchronize(store, db, "search", masked=False, for_search=True)
    store.execute("create table if not exists warehouse_file (state text)")
    store.execute("replace into warehouse_file (rowid, state) values (1, ?)", [state])
    sqlite_store.commit(store, changes)


def _synchronized_at(store: sqlite3.Connection) -> str | None:
    if not sqlite_store.has_table(store, "warehouse_file"):
        return None
    return str(store.execute("select state from warehouse_file").fetchone()[0])


def _file_state(db: Path) -> str:
    """Changes with any write to the warehouse or to its write-ahead log."""
    state = [layout.FORMAT_VERSION]
    for suffix in ("", ".wal"):
        try:
            stat = Path(f"{db.resolve()}{suffix}").stat()
        except FileNotFoundError:
            continue
        state += [stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
    return str(state)
