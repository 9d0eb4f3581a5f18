"""Keeps the ctx tables in a Postgres database that several publishers may share."""

from pathlib import Path

import psycopg

from sessionmart.publish import layout, postgres_url
from sessionmart.publish.changes import Changes, Stamp
from sessionmart.publish.layout import COLUMNS
from sessionmart.publish.snapshot import Snapshot, read_warehouse

_LISTED = "select unnest(cast(%s as text[]))"


def publish(url: str, db: Path, publisher: str, *, masked: bool) -> Changes:
    with postgres_url.connect(url) as store:
        # Each statement must see what was committed while it waited for a lock.
        store.execute("set transaction isolation level read committed")
        store.execute("set local time zone 'UTC'")
        store.execute("set local client_min_messages = warning")
        is_new = _create_tables(store)
        _wait_for_turn(store, f"publisher {publisher}")
        held = store.execute(
            "select root_session_id, version, digest from ctx_published_sessions where publisher = %s",
            [publisher],
        )
        with read_warehouse(db, masked=masked) as snapshot:
            changes = snapshot.changes_since({session: Stamp(*stamp) for session, *stamp in held})
            changes.skip(_claim(store, changes.sent, publisher))
            if changes.sent:
                _stage(store, snapshot, changes.sent)
        _apply(store, changes, publisher)
        if is_new:
            store.execute(layout.script("indexes"))
            store.execute(layout.script("postgres_indexes"))
    return changes


def _wait_for_turn(store: psycopg.Connection, name: str) -> None:
    store.execute("select pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"sessionmart {name}"])


def _create_tables(store: psycopg.Connection) -> bool:
    """Create the tables unless they exist, and say whether they are new."""
    exists = "select from pg_class where relname = 'ctx_store' and pg_table_is_visible(oid)"
    if not store.execute(exists).rowcount:
        _wait_for_turn(store, "tables")
        if not store.execute(exists).rowcount:
            store.execute(layout.script("bookkeeping"))
            store.execute(layout.script("postgres_tables"))
            store.execute("insert into ctx_store values (%s)", [layout.FORMAT_VERSION])
            return True
    layout.check_format(store.execute("select format_version from ctx_store").fetchall()[0][0])
    return False


def _claim(store: psycopg.Connection, sessions: list[str], publisher: str) -> dict[str, str]:
    """Take the sessions that nobody holds, and return who holds the others.

    Everyone claims in sorted order and before any other write, so publishers cannot deadlock.
    """
    store.execute(
        "insert into ctx_published_sessions (root_session_id, publisher) "
        "select unnest(cast(%s as text[])), %s on conflict do nothing",
        [sorted(sessions), publisher],
    )
    # A session that its holder dropped just now has no row, and is not ours either until the next run.
    holders = store.execute(
        f"select root_session_id, coalesce(publisher, 'another publisher') from ({_LISTED}) as wanted "
        "(root_session_id) left join ctx_published_sessions using (root_session_id) "
        "where publisher is distinct from %s",
        [sessions, publisher],
    )
    return dict(holders.fetchall())


def _stage(store: psycopg.Connection, snapshot: Snapshot, sessions: list[str]) -> None:
    """COPY into plain temporary tables, so that the warehouse is free again before indexing starts."""
    for table, columns in COLUMNS.items():
        staged = ", ".join(f"cast({name} as text)" if name == "content_blocks" else name for name in columns)
        store.execute(
            f"create temp table staged_{table} on commit drop as select {staged} from {table} with no data"
        )
        with store.cursor().copy(f"copy staged_{table} from stdin") as copy:
            for row in snapshot.rows(table, sessions):
                copy.write_row(row)


def _apply(store: psycopg.Connection, changes: Changes, publisher: str) -> None:
    for statement in layout.delete_statements(_LISTED):
        store.execute(statement, [[*changes.sent, *changes.removed]])
    store.execute(
        f"delete from ctx_published_sessions where root_session_id in ({_LISTED})", [changes.removed]
    )
    if changes.sent:
        for table, columns in COLUMNS.items():
            names = ", ".join(columns)
            values = names.replace("content_blocks", "ctx_to_jsonb(content_blocks)")
            store.execute(
                f"insert into {table} ({names}, publisher) select {values}, %s from staged_{table}",
                [publisher],
            )
    store.cursor().executemany(
        "update ctx_published_sessions set version = %s, digest = %s where root_session_id = %s",
        [(*stamp, session) for session, stamp in changes.restamped.items()],
    )
