"""Keeps the ctx tables in a Postgres database that several publishers may share."""

import sys
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path

import psycopg

from sessionmart.publish import layout, postgres_url
from sessionmart.publish.changes import Changes, Request, Stamp, compare
from sessionmart.publish.layout import ENTRIES, Columns
from sessionmart.publish.snapshot import Snapshot, read_warehouse
from sessionmart_warehouse.warehouse import quote_name

_LISTED = "select unnest(cast(%s as text[]))"
_TSVECTOR = "content_text_tsv tsvector generated always as (ctx_to_tsvector(content_text)) stored"


def publish(url: str, db: Path, request: Request) -> Changes:
    with postgres_url.connect(url) as store:
        # Each statement must see what was committed while it waited for a lock.
        store.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        with read_warehouse(db, masked=request.masked) as snapshot:
            is_new = _create_tables(store, snapshot.columns)
            if not is_new:
                snapshot.keep_only({name: _add_columns(store, name, snapshot) for name in snapshot.columns})
            store.execute("set local time zone 'UTC'")
            store.execute("set local client_min_messages = warning")
            _wait_for_turn(store, f"publisher {request.publisher}")
            stamps = store.execute(
                "select root_session_id, version, digest from ctx_published_sessions where publisher = %s",
                [request.publisher],
            )
            held = {session: Stamp(*stamp) for session, *stamp in stamps}
            changes = compare(snapshot, held, partial(_stored_times, store), request)
            changes.skip(_claim(store, changes.sent, request.publisher))
            if changes.sent:
                _stage(store, snapshot, changes.sent)
        _apply(store, snapshot.columns, changes, request.publisher)
        if is_new:
            store.execute(layout.script("indexes"))
            store.execute(layout.script("postgres_indexes"))
    return changes


def _wait_for_turn(store: psycopg.Connection, name: str) -> None:
    store.execute("select pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"sessionmart {name}"])


def _create_tables(store: psycopg.Connection, tables: Mapping[str, Columns]) -> bool:
    """Create the tables unless they exist, and say whether they are new."""
    exists = "select from pg_class where relname = 'ctx_store' and pg_table_is_visible(oid)"
    if not store.execute(exists).rowcount:
        _wait_for_turn(store, "tables")
        if not store.execute(exists).rowcount:
            store.execute(layout.script("bookkeeping"))
            store.execute(layout.script("postgres_functions"))
            for table, columns in tables.items():
                store.execute(layout.create_table(table, columns, "postgres"))
            store.execute(f"alter table {ENTRIES} add column {_TSVECTOR}")
            store.execute("insert into ctx_store values (%s)", [layout.FORMAT_VERSION])
            return True
    layout.check_format(store.execute("select format_version from ctx_store").fetchall()[0][0])
    return False


def _add_columns(store: psycopg.Connection, table: str, snapshot: Snapshot) -> set[str]:
    """Give the table the model's new columns, and return those that it has.

    This is a transaction of its own: holding one table's lock while waiting for another could deadlock.
    """
    present = {column.name for column in store.execute(f"select * from {table} limit 0").description or ()}
    store.commit()
    new = {name: kind for name, kind in snapshot.columns[table].items() if name not in present}
    if not new:
        return present
    additions = (f"add column if not exists {quote_name(name)} {kind.postgres}" for name, kind in new.items())
    try:
        with store.transaction():
            _wait_for_turn(store, "tables")
            store.execute(f"alter table {table} {', '.join(additions)}")
            store.execute(layout.script("postgres_functions"))
    except psycopg.errors.InsufficientPrivilege:
        print(
            f"sessionmart: Until its owner publishes, {table} goes without {', '.join(new)}.", file=sys.stderr
        )
        return present
    return present | new.keys()


def _stored_times(
    store: psycopg.Connection, sessions: list[str]
) -> Iterable[tuple[str, datetime | None, int]]:
    return store.execute(
        f"select root_session_id, created_at at time zone 'UTC', count(*) from {ENTRIES} "
        f"where root_session_id in ({_LISTED}) group by 1, 2",
        [sessions],
    )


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
    for table, columns in snapshot.columns.items():
        staged = _each(columns, of_json="cast({0} as text)")
        store.execute(
            f"create temp table staged_{table} on commit drop as select {staged} from {table} with no data"
        )
        for rows in snapshot.batches(table, sessions):
            # One COPY a batch, or the driver would buffer all that a slow server has yet to take.
            with store.cursor().copy(f"copy staged_{table} from stdin") as copy:
                for row in rows:
                    copy.write_row(row)


def _apply(
    store: psycopg.Connection, tables: Mapping[str, Columns], changes: Changes, publisher: str
) -> None:
    for statement in layout.delete_statements(_LISTED):
        store.execute(statement, [[*changes.sent, *changes.removed]])
    store.execute(
        f"delete from ctx_published_sessions where root_session_id in ({_LISTED})", [changes.removed]
    )
    if changes.sent:
        for table, columns in tables.items():
            store.execute(
                f"insert into {table} ({layout.names(columns)}, publisher) "
                f"select {_each(columns, of_json='ctx_to_jsonb({0})')}, %s from staged_{table}",
                [publisher],
            )
    store.cursor().executemany(
        "update ctx_published_sessions set version = %s, digest = %s where root_session_id = %s",
        [(*stamp, session) for session, stamp in changes.restamped.items()],
    )


def _each(columns: Columns, *, of_json: str) -> str:
    forms = {name: of_json if kind == layout.JSON else "{0}" for name, kind in columns.items()}
    return ", ".join(form.format(quote_name(name)) for name, form in forms.items())
