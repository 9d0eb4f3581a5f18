"""Keeps the ctx tables and their FTS5 index in a SQLite file."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

from sessionmart.publish import layout
from sessionmart.publish.changes import Changes, Request, Stamp, compare
from sessionmart.publish.layout import ENTRIES, Columns
from sessionmart.publish.snapshot import read_warehouse
from sessionmart_warehouse.warehouse import quote_name

_LISTED = "select value from json_each(?)"
_LOCK_WAIT_SECONDS = 30


def has_fts5() -> bool:
    with closing(sqlite3.connect(":memory:")) as probe:
        return bool(probe.execute("select sqlite_compileoption_used('ENABLE_FTS5')").fetchone()[0])


def publish(path: Path, db: Path, request: Request) -> Changes:
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    with closing(sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)) as store:
        store.execute("pragma page_size = 16384")
        store.execute("pragma secure_delete = on")
        store.execute("begin immediate")
        changes = _synchronize(store, db, request)
        store.execute("commit")
        if changes.forgets_text:
            # secure_delete wipes a deleted row, but not the copies left when it moved between pages earlier.
            store.execute("vacuum")
    return changes


def _synchronize(store: sqlite3.Connection, db: Path, request: Request) -> Changes:
    is_new, is_indexed = not _has_table(store, "ctx_store"), _has_table(store, "ctx_fts")
    with read_warehouse(db, masked=request.masked) as snapshot:
        if is_new:
            _create_tables(store, snapshot.columns)
        layout.check_format(store.execute("select format_version from ctx_store").fetchone()[0])
        _add_columns(store, snapshot.columns)

        held, holders = {}, {}
        for session, holder, *stamp in store.execute("select * from ctx_published_sessions"):
            if holder == request.publisher:
                held[session] = Stamp(*stamp)
            else:
                holders[session] = holder
        changes = compare(snapshot, held, partial(_stored_times, store), request)
        changes.skip(holders)

        # Deleting from FTS5 only marks words as gone. To be rid of them, the index is made afresh.
        index_in_place = is_indexed and not changes.forgets_text
        _delete(store, [*changes.sent, *changes.removed], unindex=index_in_place)
        (last_kept,) = store.execute(f"select coalesce(max(rowid), 0) from {ENTRIES}").fetchone()
        for table, columns in snapshot.columns.items():
            insert = (
                f"insert into {table} ({layout.names(columns)}, publisher) values ({'?, ' * len(columns)}?)"
            )
            for rows in snapshot.batches(table, changes.sent):
                store.executemany(insert, ((*row, request.publisher) for row in rows))

    store.executemany(
        "replace into ctx_published_sessions values (?, ?, ?, ?)",
        ((session, request.publisher, *stamp) for session, stamp in changes.restamped.items()),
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


def _has_table(store: sqlite3.Connection, name: str) -> bool:
    return store.execute("select 1 from sqlite_master where name = ?", [name]).fetchone() is not None


def _create_tables(store: sqlite3.Connection, tables: Mapping[str, Columns]) -> None:
    _run_script(store, "bookkeeping")
    for table, columns in tables.items():
        store.execute(layout.create_table(table, columns, "sqlite"))
    store.execute("insert into ctx_store values (?)", [layout.FORMAT_VERSION])


def _add_columns(store: sqlite3.Connection, tables: Mapping[str, Columns]) -> None:
    for table, columns in tables.items():
        present = {name for (name,) in store.execute("select name from pragma_table_info(?)", [table])}
        for name, kind in columns.items():
            if name not in present:
                store.execute(f"alter table {table} add column {quote_name(name)} {kind.sqlite}")


def _stored_times(
    store: sqlite3.Connection, sessions: list[str]
) -> Iterator[tuple[str, datetime | None, int]]:
    query = (
        f"select root_session_id, created_at, count(*) from {ENTRIES} "
        f"where root_session_id in ({_LISTED}) group by 1, 2"
    )
    for session, time, messages in store.execute(query, [json.dumps(sessions)]):
        yield session, time and datetime.fromisoformat(time), messages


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
