"""Keeps the ctx tables and their FTS5 index in a SQLite file."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sessionmart.publish import layout
from sessionmart.publish.changes import Changes, Stamp
from sessionmart.publish.layout import ENTRIES

_LISTED = "select value from json_each(?)"


def has_fts5() -> bool:
    with closing(sqlite3.connect(":memory:")) as probe:
        return bool(probe.execute("select sqlite_compileoption_used('ENABLE_FTS5')").fetchone()[0])


@contextmanager
def connect(path: Path, *, lock_wait_seconds: float = 30) -> Iterator[sqlite3.Connection]:
    """Open the store, creating an empty file if there is none. What is not committed is rolled back."""
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    with closing(sqlite3.connect(path, timeout=lock_wait_seconds, isolation_level=None)) as store:
        store.execute("pragma page_size = 16384")
        store.execute("pragma secure_delete = on")
        yield store


def has_table(store: sqlite3.Connection, name: str) -> bool:
    return store.execute("select 1 from sqlite_master where name = ?", [name]).fetchone() is not None


def publish(path: Path, db: Path, publisher: str, *, masked: bool) -> Changes:
    with connect(path) as store:
        store.execute("begin immediate")
        changes = synchronize(store, db, publisher, masked=masked)
        commit(store, changes)
    return changes


def synchronize(
    store: sqlite3.Connection, db: Path, publisher: str, *, masked: bool, for_search: bool = False
) -> Changes:
    """Make the publisher's rows equal the warehouse's, inside the caller's transaction."""
    # DuckDB takes longer to import than a search of a current store takes to run.
    from sessionmart.publish.snapshot import read_warehouse

    is_new = not has_table(store, "ctx_store")
    if is_new:
        _run_script(store, "bookkeeping")
        _run_script(store, "sqlite_tables")
        store.execute("insert into ctx_store values (?)", [layout.FORMAT_VERSION])
    layout.check_format(store.execute("select format_version from ctx_store").fetchone()[0])
    is_indexed = has_table(store, "ctx_fts")
    sessions = store.execute("select root_session_id, publisher, version, digest from ctx_published_sessions")
    held, holders = {}, {}
    for session, holder, version, digest in sessions:
        if holder == publisher:
            held[session] = Stamp(version, digest)
        else:
            holders[session] = holder

    with read_warehouse(db, masked=masked, for_search=for_search) as snapshot:
        changes = snapshot.changes_since(held)
        changes.skip(holders)
        # Deleting from FTS5 only marks words as gone. To be rid of them, the index is made afresh.
        index_in_place = is_indexed and not changes.forgets_text
        _delete(store, [*changes.sent, *changes.removed], unindex=index_in_place)
        (last_kept,) = store.execute(f"select coalesce(max(rowid), 0) from {ENTRIES}").fetchone()
        for table, columns in snapshot.columns.items():
            store.executemany(
                f"insert into {table} ({', '.join(columns)}, publisher) values ({'?, ' * len(columns)}?)",
                ((*row, publisher) for row in snapshot.rows(table, changes.sent)),
            )

    store.executemany(
        "replace into ctx_published_sessions values (?, ?, ?, ?)",
        ((session, publisher, *stamp) for session, stamp in changes.restamped.items()),
    )
    if is_new:
        _run_script(store, "indexes")
    if index_in_place:
        store.execute(
            f"insert into ctx_fts (rowid, content_text) select rowid, content_text from {ENTRIES} "
            "where rowid > ?",
            [last_kept],
        )
    elif is_indexed or has_fts5():
        if not is_indexed:
            _run_script(store, "sqlite_fts")
        store.execute("insert into ctx_fts (ctx_fts) values ('rebuild')")
    return changes


def commit(store: sqlite3.Connection, changes: Changes) -> None:
    store.execute("commit")
    if changes.forgets_text:
        # secure_delete wipes a deleted row, but not the copies left when it moved between pages earlier.
        store.execute("vacuum")


def _delete(store: sqlite3.Connection, sessions: list[str], *, unindex: bool) -> None:
    statements = layout.delete_statements(_LISTED)
    if unindex:
        statements.insert(
            0,
            "insert into ctx_fts (ctx_fts, rowid, content_text) "
            f"select 'delete', rowid, content_text from {ENTRIES} "
            f"where root_session_id in ({_LISTED}) order by rowid",
        )
    statements.append(f"delete from ctx_published_sessions where root_session_id in ({_LISTED})")
    for statement in statements:
        store.execute(statement, [json.dumps(sessions)])


def _run_script(store: sqlite3.Connection, name: str) -> None:
    # executescript() would commit the open transaction.
    for statement in layout.script(name).split(";\n"):
        store.execute(statement)
